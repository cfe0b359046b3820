-- Leaks: each request starts a thread that waits for a shutdown which comes only at the end.
import Control.Concurrent
import Control.Monad

serve :: MVar () -> Int -> IO ()
serve shutdown n = do
  _ <- forkIO (readMVar shutdown)
  when (length (concatMap show [n .. n + 600]) < 0) (print n)
  yield

main :: IO ()
main = do
  shutdown <- newEmptyMVar
  forM_ [1 .. 20000] (serve shutdown)
  putMVar shutdown ()
