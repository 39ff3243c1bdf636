"""What every request passes through: access, transactions, the cache, language and errors."""
