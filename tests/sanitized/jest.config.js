const { jest } = require('../../package.json');

module.exports = {
  ...jest,
  rootDir: '../..',
  moduleNameMapper: {
    '^stridewise$': '<rootDir>/build/sanitized/dist/index.js',
    '^stridewise/(\\w+)$': '<rootDir>/build/sanitized/dist/$1.js',
  },
  testMatch: [...jest.testMatch, '**/*.sanitized.js'],
  // Their programs run on the ordinary build, or are stopped in a way that ASan cannot follow, or call no native code.
  testPathIgnorePatterns: [
    '/memory.test.js',
    '/interruptions.test.js',
    '/many-files.test.js',
    '/loading.test.js',
    '/tests/eslint/',
  ],
  testTimeout: 10 * jest.testTimeout,
};
