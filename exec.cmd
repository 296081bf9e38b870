@rem The npm scripts use `exec`, so that no shell stands between npm's SIGTERM and the program. cmd.exe has no such command.
@%*
