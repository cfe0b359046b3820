-- CAFs that only the code of one function or thunk in the heap still refers to.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad
import Data.IORef
import System.Environment (getArgs)
import System.Mem (performGC)

table :: Int -> [Int]
table seed = [seed * k | k <- [1 .. 3000]]
{-# NOINLINE table #-}

t1, t2, t3, t4, t5, t6, t7, t8 :: [Int]
t1 = table 1
{-# NOINLINE t1 #-}
t2 = table 2
{-# NOINLINE t2 #-}
t3 = table 3
{-# NOINLINE t3 #-}
t4 = table 4
{-# NOINLINE t4 #-}
t5 = table 5
{-# NOINLINE t5 #-}
t6 = table 6
{-# NOINLINE t6 #-}
t7 = table 7
{-# NOINLINE t7 #-}
t8 = table 8
{-# NOINLINE t8 #-}

data Users = Users [Int -> Int] [Int]

-- Large closures, so that they are likely to be picked.
users :: Int -> Int -> Int -> Int -> Int -> Int -> IO Users
users a b c d e f = do
  let dot x = sum . zipWith (*) [x, a, b, c, d, e, f]
      {-# INLINE dot #-}
  mapM_ (evaluate . sum) [t1, t2, t3, t4, t5, t6, t7, t8]
  return (Users [\x -> dot x t1, \x -> dot x t2, \x -> dot x t3, \x -> dot x t4]
                [dot a t5, dot a t6, dot a t7, dot a t8])
{-# NOINLINE users #-}

main :: IO ()
main = do
  n <- length <$> getArgs
  ref <- users n (n + 1) (n + 2) (n + 3) (n + 4) (n + 5) >>= newIORef
  forM_ [1 .. 4] $ \r -> performGC >> evaluate (length (reverse (table (n + r))))
  Users functions thunks <- readIORef ref
  print (map ($ n) functions, thunks)
