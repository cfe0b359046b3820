-- Healthy: a producer and a consumer, with a bounded queue between them.
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad

data Job = Job !Int !Int

main :: IO ()
main = do
  queue <- newTBQueueIO 20000
  _ <- forkIO (forM_ [1 .. 600000] (\n -> atomically (writeTBQueue queue $! Job n n)))
  replicateM_ 600000 $ do
    Job a b <- atomically (readTBQueue queue)
    when (length (concatMap show [a .. b + 10]) < 0) (print a)
