// For node_system.c.
addToLibrary({
  web_is_terminal: (descriptor) => require('node:tty').isatty(descriptor),
  web_real_path__deps: ['$stringToNewUTF8'],
  web_real_path: (path) => {
    try {
      const { sep } = require('node:path');
      return stringToNewUTF8(require('node:fs').realpathSync(UTF8ToString(path)).replaceAll(sep, '/'));
    } catch {
      return 0;
    }
  },
});
