{-# LANGUAGE MagicHash #-}
-- A frame and a partial application that are too wide for a small bitmap, with a word that is no
-- pointer among their pointers. Each is all that keeps one table.
import Control.Exception (evaluate)
import Control.Monad
import Data.IORef
import qualified Data.IntMap.Strict as M
import GHC.Exts
import System.Environment (getArgs)

table :: Int -> M.IntMap Int
table n = M.fromList [(k, k * n) | k <- [1 .. n]]
{-# NOINLINE table #-}

work :: Int -> IO ()
work rounds = forM_ [1 .. rounds] $ \r -> forM_ [r .. r + 20000] $ evaluate . length . show . (* r)
{-# NOINLINE work #-}

wide
  a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7 d0 d1 d2 d3 d4 d5 d6
  d7 e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7 g0 g1 g2 g3 g4 g5 g6 g7 h0 h1 h2 h3 h4 h5
  h6 h7 raw rows rounds = do
    work rounds
    print . (+ I# (raw +# unbox rounds)) . sum . map M.size $
      [a0, a1, a2, a3, a4, a5, a6, a7, b0, b1, b2, b3, b4, b5, b6, b7, c0, c1, c2, c3, c4, c5,
      c6, c7, d0, d1, d2, d3, d4, d5, d6, d7, e0, e1, e2, e3, e4, e5, e6, e7, f0, f1, f2, f3,
      f4, f5, f6, f7, g0, g1, g2, g3, g4, g5, g6, g7, h0, h1, h2, h3, h4, h5, h6, h7, rows]
  where
    unbox (I# i) = i
{-# NOINLINE wide #-}

prepare :: Int -> IO (Int -> IO ())
prepare n@(I# raw) = do
  rows <- evaluate (table n)
  e <- evaluate (table (n `mod` 2))
  evaluate $ lazy wide
    e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e e
    e e e e e e e e e e e e e e e e e e raw rows
{-# NOINLINE prepare #-}

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  ref <- prepare n >>= newIORef
  prepare (n + 1) >>= ($ 50)
  readIORef ref >>= ($ 0)
