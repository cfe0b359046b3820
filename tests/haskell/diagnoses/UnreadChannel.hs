-- Leaks: every event is also written to a channel that nobody reads.
import Control.Concurrent.Chan
import Control.Monad
import Data.List (foldl')

data Event = Event !Int !Int

announce :: Chan Event -> Int -> IO ()
announce channel n = writeChan channel $! Event n (foldl' (+) 0 (map (length . show) [n .. n + 40]))

main :: IO ()
main = do
  channel <- newChan
  forM_ [1 .. 300000] (announce channel)
  Event _ first <- readChan channel
  print first
