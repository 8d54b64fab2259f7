"""Connections, transactions, the write queue and the lease, whatever is stored."""
