-- Leaks: the loop installs a handler in each round, so its stack never unwinds.
import Control.Exception
import Control.Monad

serve :: Int -> IO ()
serve n = when (n < 400000) . handle (\problem -> print (problem :: IOException)) $ do
  when (length (concatMap show [n .. n + 30]) < 0) (print n)
  serve (n + 1)

main :: IO ()
main = serve 0
