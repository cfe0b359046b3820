-- Healthy: the cache keeps its 20,000 newest entries, and reads each of them as it evicts it.
import Control.Monad
import Data.IORef
import qualified Data.IntMap.Strict as Map

data Entry = Entry !Int !Int

request :: IORef (Map.IntMap Entry) -> IORef Int -> Int -> IO ()
request cache total n = do
  entries <- readIORef cache
  forM_ (Map.lookup (n - 20000) entries) $ \(Entry a b) -> modifyIORef' total (+ (a + b))
  writeIORef cache $! Map.insert n (Entry n (length (show n))) (Map.delete (n - 20000) entries)

main :: IO ()
main = do
  cache <- newIORef Map.empty
  total <- newIORef 0
  forM_ [1 .. 900000] (request cache total)
  readIORef total >>= print
