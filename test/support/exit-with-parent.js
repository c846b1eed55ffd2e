// Loaded into every process that a test starts, so that none is left behind if jest itself is killed.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.channel?.unref();
