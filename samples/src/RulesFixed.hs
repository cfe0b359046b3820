-- Rules.hs with the leak removed: each rule is compiled, tested and dropped in
-- turn, and only the three that serve traffic are kept.
module Main (main) where

import Control.Exception (evaluate)
import Data.List (foldl')
import System.Environment (getArgs)

data Rule = Rule !(Int -> Int)

compile :: Int -> Int -> Rule
compile 0 k = Rule (\x -> x + k)
compile d k = case (compile (d - 1) (2 * k), compile (d - 1) (2 * k + 1)) of
  (Rule f, Rule g) -> Rule (\x -> (f x + g (x + k) * d) `mod` 1000003)
{-# NOINLINE compile #-}

run :: Int -> Rule -> Int
run x (Rule f) = f x

audit :: Int -> Int
audit x = sum [ length (show (x * k)) | k <- [1 .. 300] ]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let serving = map (compile 6) [1 .. 3]
  _ <- evaluate (foldl' (\a k -> audit (run a (compile 6 k))) 0 [1 .. n])
  print (foldl' (\a i -> audit (sum (map (run (a + i)) serving))) 0 [1 .. 2 * n])
  print n
