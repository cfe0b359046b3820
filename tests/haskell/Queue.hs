-- A long queue whose entries wait through a census or more and are then
-- dropped unread.  The probe has to replace its whole sample again and again.
module Main (main) where

import Data.List (foldl')
import qualified Data.Sequence as Seq
import System.Environment (getArgs)

data Entry = Entry !Int (Int -> Int)

push :: Seq.Seq Entry -> Int -> Seq.Seq Entry
push queue i = entry `seq` (kept Seq.|> entry)
  where
    entry = Entry i (+ i)
    kept  = case queue of
      _ Seq.:<| rest | Seq.length queue >= 400000 -> rest
      _                                           -> queue

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (Seq.length (foldl' push Seq.empty [1 .. n]))
