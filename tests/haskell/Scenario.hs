{-# LANGUAGE CApiFFI #-}
-- Wastes some memory, and does one of the things that real programs do and
-- that could upset the probe.  The first argument picks which.
module Main (main) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Foreign (FunPtr, Ptr, nullPtr, peek)
import Foreign.C
import GHC.Conc (atomically, newTVarIO, readTVar, retry, writeTVar)
import System.Environment (getArgs, withProgName)
import System.Exit
import System.IO (hFlush, stdout)
import System.Mem (performGC)
import System.Posix
import qualified System.Posix.DynamicLinker as Linker

foreign import capi "locale.h setlocale" setlocale :: CInt -> CString -> IO CString
foreign import capi "locale.h value LC_ALL" lcAll :: CInt
foreign import ccall "dynamic" callC :: FunPtr (IO ()) -> IO ()
foreign import ccall "limit_heap" limitHeap :: IO ()

-- A name that the trace has to escape.
(\\\) :: Int -> Int -> [Int -> Int]
a \\\ b = [ (+ k) | k <- [a .. b] ]
{-# NOINLINE (\\\) #-}

-- Derived code has no source location of its own.
data Shape = Shape Int Int deriving Show

-- Keeps batches of closures for differing times, and uses some of them on the
-- way, so that births, last uses and deaths fall in many combinations of eras.
waste :: Int -> IO ()
waste rounds = do
  shelves <- replicateM 23 (newIORef ([], ""))
  total <- foldM (step shelves) 0 [1 .. rounds]
  print total
  where
    step shelves total i = do
      let batch = i \\\ (i + 40)
          note  = {-# SCC "tab\there,back\\tick,back\\\ttab" #-} show (Shape i total)
      _ <- evaluate (foldr seq () batch `seq` length note)
      writeIORef (shelves !! (i * i `mod` 23)) (batch, note)
      (old, _) <- readIORef (shelves !! (i `mod` 23))
      let churn = length (concatMap show [total .. total + 300])
      evaluate (foldl' (flip ($)) churn (take (i `mod` 30) old))

-- Threads that block, are woken, and are killed in mid-evaluation.
threads :: IO ()
threads = do
  finished <- newTVarIO (0 :: Int)
  victim <- forkIO (void (evaluate (length (concatMap show [1 :: Integer ..]))))
  replicateM_ 3 $ forkIO $ do
    waste 60
    atomically (readTVar finished >>= writeTVar finished . (+ 1))
  yield
  killThread victim
  atomically (readTVar finished >>= \n -> when (n < 3) retry)

-- Does something while the samples of a table are protected, and then reads them all.
whileWatched :: IO () -> IO ()
whileWatched action = do
  table <- evaluate (Map.fromList [(k, k) | k <- [1 .. 20000 :: Int]])
  performGC >> action
  forM_ [1 .. 3] $ \n -> print (Map.foldl' (+) n table) >> hFlush stdout >> performGC

-- Calls a function of troubles.c.
trouble :: String -> IO ()
trouble name = Linker.dlsym Linker.Default name >>= callC

crash :: IO ()
crash = peek (nullPtr :: Ptr Int) >>= print

-- Opens a file of its own under the descriptor that the trace has.
takeDescriptor :: IO ()
takeDescriptor = do
  trace <- fileID <$> getFileStatus "prog.ldv"
  own <- createFile "own.txt" stdFileMode
  forM_ [3 .. own - 1] $ \fd -> do
    status <- getFdStatus fd
    when (fileID status == trace) (void (dupTo own fd))

scenario :: String -> IO ()
scenario "plain"   = return ()
scenario "exit"    = exitWith (ExitFailure 7)
scenario "c-exit"  = hFlush stdout >> exitImmediately ExitSuccess
scenario "throw"   = throwIO (userError "uncaught")
scenario "kill"    = raiseSignal sigKILL
scenario "chdir"   = changeWorkingDirectory "elsewhere"
scenario "rename"  = withProgName "other" (waste 50 >> exitSuccess)
scenario "locale"  = withCString "" (setlocale lcAll) >>= peekCString >>= putStrLn
scenario "threads" = threads
scenario "fork"    = forkProcess (waste 50) >>= void . getProcessStatus True False >> waste 20
scenario "exec"    = hFlush stdout >> executeFile "ls" True ["-l", "/proc/self/fd"] Nothing
scenario "reuse"   = whileWatched takeDescriptor
scenario "limit"   = whileWatched limitHeap
scenario "crowd"   = whileWatched (trouble "use_up_mappings")
scenario "crash"   = whileWatched (return ()) >> crash
scenario "sent"    = whileWatched (return ()) >> raiseSignal sigSEGV
scenario "mask"    = whileWatched (blockSignals fullSignalSet) >> getSignalMask >>= print . inSignalSet sigSEGV
scenario "catch"   = do
  caught <- newEmptyMVar
  whileWatched (void (installHandler sigSEGV (Catch (putMVar caught "caught")) Nothing))
  raiseSignal sigSEGV >> takeMVar caught >>= putStrLn
scenario installer = whileWatched (trouble installer) >> crash

main :: IO ()
main = do
  name : _ <- getArgs
  waste 400
  scenario name
