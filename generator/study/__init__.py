"""The handwriting stability study of Lai, Tsai, Hsu and Yang, for any corpus."""
