-- Wastes: the parsed input is kept through a long run for the sake of one record.
import Control.Exception
import Control.Monad
import qualified Data.Map.Strict as Map

data Record = Record !Int !Int !Int

parse :: Int -> Map.Map Int Record
parse size = Map.fromDistinctAscList [(n, Record n n n) | n <- [1 .. size]]
{-# NOINLINE parse #-}

main :: IO ()
main = do
  records <- evaluate (parse 100000)
  forM_ [1 .. 300000 :: Int] $ \n -> when (length (concatMap show [n .. n + 30]) < 0) (print n)
  forM_ (Map.lookup 7 records) $ \(Record a _ _) -> print a
