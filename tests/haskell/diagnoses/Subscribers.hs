-- Leaks: a callback is registered for each connection, and never removed.
import Control.Concurrent.STM
import Control.Monad

connect :: TVar [Int -> IO ()] -> Int -> IO ()
connect subscribers n = do
  let name = show n
  when (length name + length (concatMap show [n .. n + 100]) < 0) (print n)
  atomically (modifyTVar' subscribers ((\message -> when (message < 0) (putStrLn name)) :))

main :: IO ()
main = do
  subscribers <- newTVarIO []
  forM_ [1 .. 100000] (connect subscribers)
  readTVarIO subscribers >>= mapM_ ($ 1) . take 3
