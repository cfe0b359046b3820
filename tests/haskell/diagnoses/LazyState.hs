-- Leaks: the lazy State monad never evaluates its counter.
import Control.Monad
import Control.Monad.Trans.State.Lazy

tick :: Int -> StateT Integer IO ()
tick n = do
  when (length (concatMap show [n .. n + 30]) < 0) (error "never")
  modify (+ fromIntegral n)

main :: IO ()
main = execStateT (mapM_ tick [1 .. 400000]) 0 >>= print
