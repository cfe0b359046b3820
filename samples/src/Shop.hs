-- A shop that serves visits from a catalogue. It opens a session for each, and forgets to close it.
import Control.Monad
import Data.IORef
import qualified Data.IntMap.Strict as Map
import Data.List (foldl')

data Product = Product {price :: !Int, weight :: !Int}

data Session = Session {customer :: !Int, basket :: ![Int]}

catalogue :: Int -> Map.IntMap Product
catalogue size = Map.fromList [(n, Product (n `mod` 97) (n `mod` 13)) | n <- [0 .. size - 1]]

newSessions :: IO (IORef (Map.IntMap Session))
newSessions = newIORef Map.empty

login :: IORef (Map.IntMap Session) -> Int -> IO ()
login sessions visit = sum items `seq` modifyIORef' sessions (Map.insert visit (Session visit items))
  where
    items = [(visit * 7919 + n * 104729) `mod` 50000 | n <- [1 .. 4]]

checkout :: Map.IntMap Product -> IORef (Map.IntMap Session) -> Int -> IO Int
checkout products sessions visit = do
  found <- Map.lookup visit <$> readIORef sessions
  let cost item = maybe 0 (\p -> price p + weight p) (Map.lookup item products)
      receipt s = concatMap show (concat (replicate 60 (customer s : map cost (basket s))))
  return $! maybe 0 (foldl' (\n c -> n + fromEnum c) 0 . receipt) found

main :: IO ()
main = do
  let products = catalogue 50000
  sessions <- newSessions
  takings <- newIORef 0
  forM_ [1 .. 60000] $ \visit -> do
    login sessions visit
    total <- checkout products sessions (visit - 3000)
    modifyIORef' takings (+ total)
  readIORef takings >>= print
