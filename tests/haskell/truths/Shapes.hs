-- Shapes SHAPE ROUNDS keeps three equal sets of one shape of data. `hot` is read in full in every
-- round, `stale` only in the first half of the rounds, and `unread` never. A round takes as long
-- with `stale` as without, so their waste is 0%, 50% and 100%, and that of the heap 50%.
--
-- A thunk can be read only once. So of the thunks, `hot` is evaluated after the last round, and
-- `stale` half-way, to a value that takes no room. Only `unread` is waste: 40% of the heap.
module Main (main) where

import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Data.List (foldl')
import Foreign.StablePtr
import System.Environment (getArgs)

data Tree a = Leaf | Node !(Tree a) a !(Tree a)

data Person = Person { age :: !Int, height :: !Double, home :: !Address }
data Address = Address { street :: !Int, town :: !Int }

-- How to make the nth element, and how to read all of it.
data Shape a = Shape (Int -> a) (a -> Int)

list :: Shape [Int]
list = Shape (\n -> let xs = [n + 1000 .. n + 1007] in sum xs `seq` xs) sum

record :: Shape Person
record = Shape (\n -> Person n (fromIntegral n) (Address n (n + 1)))
               (\p -> age p + round (height p) + street (home p) + town (home p))

-- The box keeps GHC from making one function of two arguments.
data Boxed = Boxed !(Int -> Int)

function :: Shape Boxed
function = Shape (\n -> let m = n * n in m `seq` Boxed (\x -> x * m + n)) (\(Boxed f) -> f 3)

partial :: Shape (Int -> Int)
partial = Shape (\n -> applyTwo (\a b c -> a * b + c) (n + 1000)) ($ 3)

applyTwo :: (Int -> Int -> Int -> Int) -> Int -> Int -> Int
applyTwo f n = n `seq` g where g = f n n
{-# NOINLINE applyTwo #-}

grow :: (Int -> a) -> Int -> Int -> Tree a
grow make low high
  | low > high = Leaf
  | otherwise = element `seq` Node (grow make low (middle - 1)) element (grow make (middle + 1) high)
  where
    middle = (low + high) `div` 2
    element = make middle
{-# NOINLINE grow #-}

total :: (a -> Int) -> Int -> Tree a -> Int
total _ acc Leaf = acc
total use acc (Node left element right) = (total use $! total use acc left + use element) right
{-# NOINLINE total #-}

-- Takes time and allocates, but keeps nothing.
work :: Int -> IO Int
work r = evaluate (foldl' (\acc i -> acc + length (show (i + r))) 0 [1 .. 60000])
{-# NOINLINE work #-}

-- Runs the rounds on some threads at once. They all end the first half before any starts the second.
-- Otherwise a slower thread would still read `stale` when more than half of the work was done.
sets :: Shape a -> Int -> Int -> IO ()
sets (Shape make use) threads rounds = do
  hot <- evaluate ({-# SCC hot #-} grow make 1 20000)
  stale <- evaluate ({-# SCC stale #-} grow make 20001 40000)
  unread <- evaluate ({-# SCC unread #-} grow make 40001 60000)
  _ <- newStablePtr (stale, unread)
  let step other acc r = do
        n <- work r
        evaluate (total use (total use (acc + n) hot) other)
      half = rounds `div` 2
  onCores threads (\start -> foldM (step stale) start [1 .. half]) >>= print
  onCores threads (\start -> foldM (step hot) start [half + 1 .. rounds]) >>= print

onCores :: Int -> (Int -> IO a) -> IO [a]
onCores count action = do
  results <- forM [1 .. count] $ \core -> do
    result <- newEmptyMVar
    _ <- forkOn core (action core >>= putMVar result)
    return result
  mapM takeMVar results

data Box = Box Int

-- A chain of thunks, each of which holds the next.
pile :: Int -> Box -> Box
pile 0 box = box
pile n (Box acc) = pile (n - 1) (Box (mix acc n))
{-# NOINLINE pile #-}

mix :: Int -> Int -> Int
mix acc n = (acc * 31 + n) `mod` 1000003
{-# NOINLINE mix #-}

thunks :: Int -> IO ()
thunks rounds = do
  Box hot <- evaluate ({-# SCC hot #-} pile 60000 (Box rounds))
  Box stale <- evaluate ({-# SCC stale #-} pile 60001 (Box rounds))
  unread <- evaluate ({-# SCC unread #-} pile 60002 (Box rounds))
  _ <- newStablePtr unread
  forM_ [1 .. rounds] $ \r -> work r >> when (2 * r == rounds) (print stale)
  print hot

main :: IO ()
main = do
  [shape, count] <- getArgs
  let rounds = read count
  case shape of
    "list" -> sets list 1 rounds
    "record" -> sets record 1 rounds
    "function" -> sets function 1 rounds
    "partial" -> sets partial 1 rounds
    "threads" -> sets record 2 rounds
    _ -> thunks rounds
