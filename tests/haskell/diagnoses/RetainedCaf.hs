-- Leaks: a top-level list is kept as it is unfolded, since its head is needed at the end.
import Control.Monad

squares :: [Integer]
squares = map (\n -> n * n) [1 ..]
{-# NOINLINE squares #-}

main :: IO ()
main = do
  forM_ (take 400000 squares) $ \n -> when (length (concatMap show [n .. n + 9]) < 0) (print n)
  print (squares !! 3)
