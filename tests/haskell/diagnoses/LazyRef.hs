-- Leaks: modifyIORef stores a thunk each time.
import Control.Monad
import Data.IORef

count :: IORef Int -> Int -> IO ()
count hits n = when (length (concatMap show [n .. n + 30]) > 0) (modifyIORef hits (+ n))

main :: IO ()
main = do
  hits <- newIORef 0
  forM_ [1 .. 400000] (count hits)
  readIORef hits >>= print
