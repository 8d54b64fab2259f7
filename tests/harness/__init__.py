"""What tests share: a virtual clock, a bot with no sockets, and a bot in a child process."""
