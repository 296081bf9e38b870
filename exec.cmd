@rem `npm start` uses `exec`, so that no shell stands between npm's SIGTERM and the service. cmd.exe has no such command.
@%*
