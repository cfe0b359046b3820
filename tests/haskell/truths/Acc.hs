-- Leak: Map.insertWith from the LAZY API in `bump`. Fix: Data.Map.Strict.
module Main (main) where
import qualified Data.Map as M
import Control.Monad.State.Strict
import Control.Monad

data Event = Event { user :: !Int, bytes :: !Int }

mkEvent :: Int -> Event
mkEvent i = Event (i * 7919 `mod` 500) (i `mod` 1400)

record :: Event -> State (M.Map Int Int) ()
record e = modify' (bump (user e) (bytes e))

bump :: Int -> Int -> M.Map Int Int -> M.Map Int Int
bump = M.insertWith (+)

main :: IO ()
main = do
  let m = execState (forM_ [1 .. 1500000] (record . mkEvent)) M.empty
  print (sum (M.elems m))
