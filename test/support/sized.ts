/** How many cases a test tries: a few before a change lands, and many with TEST_SIZE=full, as in .ci/full. */
export const sized = (quick, full) => (process.env.TEST_SIZE === 'full' ? full : quick);
