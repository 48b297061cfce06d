import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { projectFolder } from '../../scripts/lib/launch.js'
import { type Cli, Running } from '../support/cli.ts'
import { test } from '../support/terminal.ts'

const BUILT = join(projectFolder, 'dist/node')

function ownCache(cli: Cli, name = 'cache') {
  cli.env.XDG_CACHE_HOME = join(cli.home, name)
  const folder = join(cli.home, name, 'switchboard/compiled')
  return { folder, files: () => readdirSync(folder).map((file) => join(folder, file)) }
}

test('a listing loads neither the rest of the service nor the parser of an unchanged config', async ({
  cli,
  profile,
}) => {
  await profile.connect('work', 'work')
  profile.connectors.profile.config.set({ 'appearance.theme': 'dark' })
  const first = await cli.json('connectors accounts')
  const { folder } = ownCache(cli)
  const report = join(cli.home, 'report.cjs')
  writeFileSync(report, "process.on('exit', () => console.error(process.moduleLoadList.join('\\n')))")

  const second = await cli.run('connectors accounts --json', { env: { NODE_OPTIONS: `--require "${report}"` } })
  expect(second.json).toEqual(first)
  expect(readdirSync(folder).map((name) => /^[a-z]+(-lists)?/.exec(name)?.[0])).toEqual([
    'core-lists',
    'program',
    'rolldown',
  ])
  expect(second.stderr.match(/(?<=^NativeModule )(sqlite|crypto|fs\/promises|perf_hooks)$/gm)).toEqual(['sqlite'])
})

test('compiled code is saved once, and saved anew when it is cut short', async ({ cli }) => {
  const { files } = ownCache(cli)
  const inodes = () => files().map((path) => statSync(path).ino)
  const listed = await cli.run('connectors list')
  const saved = inodes()
  expect(await cli.run('connectors list')).toEqual(listed)
  expect(inodes()).toEqual(saved)

  const path = files().find((each) => each.includes('core-lists'))!
  const short = statSync(path).size - 1000
  truncateSync(path, short)
  expect(await cli.run('connectors list')).toEqual(listed)
  expect(statSync(path).size).not.toBe(short)
})

test('a file that is replaced by one of the same length does not run as it was', async ({ cli }) => {
  ownCache(cli)
  const installed = join(cli.home, 'installed')
  cpSync(BUILT, installed, { recursive: true })
  cpSync(join(projectFolder, 'package.json'), join(installed, 'package.json'))
  const help = async () =>
    (await new Running(process.execPath, [join(installed, 'cli.js'), '-h'], cli.env).exited).stdout
  expect(await help()).toContain('Several named accounts')

  const program = join(installed, 'program.cjs')
  writeFileSync(program, readFileSync(program, 'utf8').replace('Several named accounts', 'Various named accounts'))
  expect(await help()).toContain('Various named accounts')
})

test('code that was saved over a month ago is cleared', async ({ cli }) => {
  const { folder, files } = ownCache(cli)
  mkdirSync(folder, { recursive: true })
  for (const days of [29, 31]) {
    const then = new Date(Date.now() - days * 86_400_000)
    writeFileSync(join(folder, `days-${days}`), '')
    utimesSync(join(folder, `days-${days}`), then, then)
  }
  await cli.run('--version')
  expect(files().filter((path) => path.includes('days-'))).toEqual([join(folder, 'days-29')])
})

test('a command runs where no cache can be kept', async ({ cli }) => {
  ownCache(cli, 'a-file')
  writeFileSync(join(cli.home, 'a-file'), '')
  expect(await cli.run('connectors accounts')).toEqual({
    code: 0,
    stdout: 'You have no connected accounts.\n',
    stderr: '',
  })
})

test('every file of the commands loads, and none needs the `import()` that a script lacks', async ({ cli }) => {
  const paths = readdirSync(BUILT)
    .filter((name) => name.endsWith('.cjs'))
    .map((name) => join(BUILT, name))
  expect(paths.filter((path) => /(?<![\w.$])import\(/.test(readFileSync(path, 'utf8')))).toEqual([])
  const script = 'for (const path of process.argv.slice(1)) require(path); console.log(process.argv.length - 1)'
  const loading = new Running(process.execPath, ['-e', script, ...paths], cli.env)
  expect(await loading.exited).toEqual({ code: 0, stdout: `${paths.length}\n`, stderr: '' })
})
