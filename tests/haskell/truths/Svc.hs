-- A 20 MB index, built at start-up, and a request loop. With argument 1, `audit` leaks per request.
module Main (main) where
import qualified Data.Map.Strict as M
import Data.List (foldl')
import Data.IORef
import Control.Monad
import Control.Exception
import System.Environment

build :: Int -> M.Map Int Int
build n = foldl' (\m k -> M.insert k (2 * k) m) M.empty [1 .. n]

serve :: M.Map Int Int -> Int -> Int
serve m r = length (show [M.findWithDefault 0 ((r * 7919 + k * 31) `mod` 200000) m | k <- [1 .. 40]])

main :: IO ()
main = do
  [leak] <- map read <$> getArgs
  m <- evaluate (build 200000)
  audit <- newIORef []
  t <- foldM (\a r -> do
         when (leak == (1 :: Int)) (modifyIORef' audit (r :))
         pure $! a + serve m r) 0 [1 .. 20000 :: Int]
  readIORef audit >>= print . length
  print t
