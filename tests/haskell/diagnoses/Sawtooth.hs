-- Healthy: each batch builds a table, sums it and lets it go.
import Control.Monad
import Data.List (foldl')
import qualified Data.Map.Strict as Map

batch :: Int -> Int
batch seed = Map.foldl' (+) 0 (foldl' add Map.empty [1 .. 100000])
  where
    add table n = Map.insert (n * seed) (length (show n)) table

main :: IO ()
main = forM_ [1 .. 9] (print . batch)
