import { fileURLToPath } from 'node:url'
import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig, type EnvironmentOptions, normalizePath, type Rolldown } from 'vite'
import { thirdPartyNotices } from './scripts/notices.ts'

const at = (path: string) => fileURLToPath(new URL(path, import.meta.url))

// npm passes the caller's NODE_ENV to `prepare`, and any other value compiles JSX for React's development build.
process.env.NODE_ENV = 'production'

const bundled: EnvironmentOptions = {
  consumer: 'server',
  // Else the terminal chat would run React's development build.
  define: { 'process.env.NODE_ENV': '"production"' },
  resolve: { noExternal: true, external: ['electron', '@napi-rs/keyring'] },
}

const program = (input: Record<string, string>, output: Rolldown.OutputOptions = {}) =>
  ({
    ...bundled,
    build: {
      outDir: at('dist/node'),
      emptyOutDir: false,
      // The oldest Node that runs it is the one inside Electron 41.
      target: 'node24',
      rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js', comments: false, ...output } },
    },
  }) satisfies EnvironmentOptions

/** Each becomes one file with all that it imports and no earlier one has, since every file slows the start. */
const CORES = {
  commands: ['electron/terminal/program.ts'],
  lists: ['electron/connectors/lists.ts', 'electron/terminal/actions/listings.ts'],
  connectors: ['electron/connectors/index.ts'],
}

/** CommonJS, because V8 can save the code of a script that has run, but not of a module. */
const commands = program(
  { program: at('electron/terminal/program.ts') },
  {
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    // V8 keeps a source in two bytes a character as soon as one of them needs it.
    charset: 'ascii',
    // Short names load sooner. Lines and the names of functions stay, for the log's stack traces.
    minify: {
      mangle: { toplevel: true, keepNames: true },
      compress: { keepNames: { function: true, class: true } },
      codegen: { removeWhitespace: false },
    },
    codeSplitting: {
      groups: Object.entries(CORES).map(([name, paths]) => ({
        name: `core-${name}`,
        test: (id) => paths.some((path) => id === normalizePath(at(path))),
      })),
    },
  },
)

export default defineConfig({
  root: at('renderer'),
  publicDir: false,
  plugins: [react(), tailwindcss(), thirdPartyNotices(at('.'))],
  build: { emptyOutDir: true, reportCompressedSize: false },
  environments: {
    client: {
      build: {
        outDir: at('dist/renderer'),
        target: 'chrome146',
        assetsInlineLimit: 0,
        modulePreload: { polyfill: false },
        rolldownOptions: { input: [at('renderer/index.html'), at('renderer/sign-in.html')] },
      },
    },
    // A sandboxed preload must be one CommonJS file.
    preload: {
      ...bundled,
      build: {
        outDir: at('dist/preload'),
        rolldownOptions: {
          input: at('electron/desktop/preload.ts'),
          output: { format: 'cjs', entryFileNames: 'preload.cjs' },
        },
      },
    },
    // Built together, they would cut what they share into some sixty files, each of which slows the start.
    commands: { ...commands, build: { ...commands.build, emptyOutDir: true } },
    cli: program({ cli: at('electron/terminal/main.ts') }),
    desktop: program({ desktop: at('electron/desktop/main.ts') }),
    service: program({ service: at('electron/desktop/service/main.ts') }),
  },
})
