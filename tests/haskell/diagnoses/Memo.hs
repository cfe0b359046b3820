-- Healthy: a memo table over a fixed set of keys fills early, and is read throughout.
import Data.List (foldl')
import qualified Data.IntMap.Strict as Map

data State = State !(Map.IntMap Int) !Int !Int

step :: State -> Int -> State
step (State table seed total) _ = case Map.lookup key table of
  Just value -> State table next (total + value + length (show next))
  Nothing -> State (Map.insert key (length (show key)) table) next total
  where
    next = (seed * 48271) `mod` 2147483647
    key = next `mod` 40000

main :: IO ()
main = case foldl' step (State Map.empty 1 0) [1 .. 1500000] of State _ _ total -> print total
