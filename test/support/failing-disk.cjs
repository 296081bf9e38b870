// Preloaded into the service. Once the file that BROKEN_DISK names exists, every fsync fails.

const fs = process.getBuiltinModule('node:fs');
const { fsyncSync } = fs;

fs.fsyncSync = (descriptor) => {
  if (fs.existsSync(process.env.BROKEN_DISK))
    throw Object.assign(new Error('EIO: i/o error, fsync'), { code: 'EIO' });
  fsyncSync(descriptor);
};
