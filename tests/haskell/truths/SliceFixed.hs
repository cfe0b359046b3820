-- Slice.hs without its leak: `etag` makes a copy.
module Main (main) where
import qualified Data.ByteString.Char8 as B
import qualified Data.Set as S
import Control.Monad

download :: Int -> IO B.ByteString
download i = pure $! B.concat [B.pack (show (i * 1000003)), B.replicate 262144 'x']

checksum :: B.ByteString -> Int
checksum = length . filter (== 'x') . B.unpack

etag :: B.ByteString -> B.ByteString
etag = B.copy . B.take 16

main :: IO ()
main = do
  (s, c) <- foldM (\(s, c) i -> do r <- download i; let {s' = S.insert (etag r) s; c' = c + checksum r}; s' `seq` c' `seq` pure (s', c')) (S.empty, 0) [1 .. 400]
  print (S.size s, c)
