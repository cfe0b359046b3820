-- Each mode keeps nearly all of its heap in one way, while it works on something else.
module Main (main, primes) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.Array (listArray, (!))
import Data.Array.IO
import qualified Data.ByteString as B
import Data.IORef
import qualified Data.IntMap.Strict as M
import Foreign.StablePtr
import GHC.Compact
import GHC.Conc
import System.Environment (getArgs)

table :: Int -> M.IntMap Int
table n = M.fromList [(k, k * n) | k <- [1 .. n]]
{-# NOINLINE table #-}

-- Allocates a few megabytes a round, and keeps nothing.
work :: Int -> IO ()
work rounds = forM_ [1 .. rounds] $ \r -> forM_ [r .. r + 20000] $ evaluate . length . show . (* r)
{-# NOINLINE work #-}

primes :: M.IntMap Int
primes = table 50001
{-# NOINLINE primes #-}

inIORef :: a -> (a -> Int) -> IO ()
inIORef value size = do
  ref <- newIORef $! value
  work 50
  readIORef ref >>= print . size
{-# NOINLINE inIORef #-}

data Env = Env {name :: String, cache :: IORef (M.IntMap Int)}

-- The stack has the table itself, and reaches its IORef only through a record.
alsoOnStack :: Int -> IO ()
alsoOnStack n = do
  rows <- evaluate (table n)
  env <- Env (show n) <$> newIORef rows
  serve (Just env)
  print (M.size rows)

serve :: Maybe Env -> IO ()
serve env = work 50 >> forM_ env (\e -> readIORef (cache e) >>= \m -> print (name e, M.size m))
{-# NOINLINE serve #-}

inArray :: Int -> IO ()
inArray n = do
  array <- newArray (1, n) [] :: IO (IOArray Int String)
  forM_ [1 .. n] $ \k -> let text = show k in length text `seq` writeArray array k text
  work 50
  readArray array n >>= putStrLn

produce :: Chan Int -> [Int] -> IO ()
produce chan = mapM_ (writeChan chan $!)
{-# NOINLINE produce #-}

inChan :: Int -> IO ()
inChan n = do
  chan <- newChan
  produce chan [1 .. n]
  work 50
  readChan chan >>= print

newSessions :: Int -> IO (M.IntMap (TVar (M.IntMap Int)))
newSessions n = traverse (\k -> newTVarIO $! table (100 + k `mod` 2)) (table (n `div` 100))
{-# NOINLINE newSessions #-}

nested :: Int -> IO ()
nested n = do
  registry <- newSessions n >>= newMVar
  work 50
  readMVar registry >>= mapM readTVarIO >>= print . sum . fmap M.size

descend :: Int -> IO Int
descend 0 = 0 <$ work 50
descend n = do
  text <- evaluate (force (show n))
  below <- descend (n - 1)
  evaluate (below + length text)
  where
    force text = length text `seq` text

waiter :: MVar () -> Int -> IO ()
waiter gate k = do
  myThreadId >>= \me -> labelThread me ("waiter " ++ show k)
  rows <- evaluate (table (20 + k `mod` 2))
  readMVar gate
  when (sum rows < 0) $ print k
{-# NOINLINE waiter #-}

inThreads :: Int -> IO ()
inThreads n = do
  gate <- newEmptyMVar
  forM_ [1 .. n `div` 20] $ forkIO . waiter gate
  yield >> work 50
  putMVar gate ()

inWeak :: Int -> IO ()
inWeak n = do
  key <- newIORef ()
  rows <- evaluate (table n)
  _ <- mkWeakIORef key (when (sum rows < 0) $ print n)
  work 50
  readIORef key

-- Three quarters of the bytes are in an IORef, and the rest in an MVar.
inBytes :: Int -> Int -> IO ()
inBytes count size = do
  let strings from to = mapM (evaluate . B.replicate size . fromIntegral) [from .. to]
  ref <- strings 1 (3 * count) >>= newIORef
  var <- strings 2 (count + 1) >>= newMVar
  work 50
  (++) <$> readIORef ref <*> readMVar var >>= print . sum . map B.length

growing :: Int -> IO ()
growing n = do
  ref <- newIORef []
  forM_ [1 .. 25] $ \r -> do
    rows <- evaluate (table (n `div` 20 + r))
    bytes <- evaluate (B.replicate (4 * n) (fromIntegral r))
    modifyIORef' ref ((rows, bytes) :) >> work 1
  readIORef ref >>= print . length

addUp :: M.IntMap Int -> Int -> Double -> Int -> Int
addUp rows a b c = M.size rows + a + round b + c
{-# NOINLINE addUp #-}

applyTo :: (a -> b -> c -> d -> e) -> a -> b -> c -> IO (d -> e)
applyTo f a b c = evaluate (f a b c)
{-# NOINLINE applyTo #-}

main :: IO ()
main = do
  [mode, size] <- getArgs
  let n = read size
  case mode of
    "ioref" -> inIORef (table n) M.size
    "shared" -> alsoOnStack n
    "frozen" -> let rows = M.elems (table n) in sum rows `seq` inIORef (foldr seq (listArray (1, n) rows) rows) (! 1)
    "thunks" -> do
      ref <- newIORef (0 :: Int)
      forM_ [1 .. n] $ \k -> modifyIORef ref (+ k)
      work 50 >> readIORef ref >>= print
    "partial" -> evaluate (table n) >>= \rows -> applyTo addUp rows n 0.5 >>= \f -> inIORef f ($ 1)
    "compact" -> compact (table n) >>= \region -> inIORef (getCompact region) M.size
    "array" -> inArray n
    "chan" -> inChan n
    "nested" -> nested n
    "caf" -> evaluate primes >> work 50 >> print (M.lookup n primes)
    "deep" -> descend n >>= print
    "threads" -> inThreads n
    "stable" -> (newStablePtr $! table n) >>= \p -> work 50 >> deRefStablePtr p >>= print . M.size
    "weak" -> inWeak n
    "pinned" -> inBytes (n `div` 50) 1000
    "large" -> inBytes (n `div` 5000) 100000
    "growing" -> growing n
