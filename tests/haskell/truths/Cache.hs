-- Leak: the cache never evicts; each entry is read twice, soon after it is made.
module Main (main) where
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import Data.IORef
import Control.Monad
import System.Environment

data Page = Page { title :: !T.Text, body :: !T.Text, hits :: !Int }

render :: Int -> Page
render k = Page (T.pack ("page " ++ show k)) (T.pack (concat (replicate 60 (show k)))) k

fetch :: IORef (M.Map Int Page) -> Int -> IO Page
fetch ref k = do
  m <- readIORef ref
  case M.lookup k m of
    Just p -> pure p
    Nothing -> do
      let p = render k
      -- never evicted
      writeIORef ref $! M.insert k p m
      pure p

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  ref <- newIORef M.empty
  t <- foldM (\a i -> do p <- fetch ref (i `div` 2); pure $! a + T.length (body p)) 0 [1 .. n]
  print t
