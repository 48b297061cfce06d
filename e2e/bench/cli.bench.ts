import { spawnSync } from 'node:child_process'
import { rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { electronPath } from '../../scripts/lib/electron.js'
import { cliProgram } from '../support/cli.ts'
import { TestProfile } from '../support/profile.ts'
import { LOGIN_IDS, startWorld } from '../world/index.ts'
import { compare } from './compare.ts'
import { seedAccounts } from './scenes.ts'

const RUNTIMES = { 'Node, as installed with npm': process.execPath, 'Electron’s Node, as packaged': electronPath() }

async function seeded() {
  const world = await startWorld()
  const [small, large] = [await TestProfile.create(), await TestProfile.create()]
  await small.addApp(world.urls.mcp)
  for (const login of LOGIN_IDS) await small.connect(login, login.toLowerCase())
  await seedAccounts(large, world.urls.mcp, 1000, 500)
  for (const { connectors } of [small, large]) connectors.profile.config.set({ 'appearance.theme': 'dark' })
  await Promise.all([small.close(), large.close(), world.close()])
  return { small, large }
}

/** From start to exit, against an empty script on the same runtime. */
export default async function cliBenchmark() {
  const { small, large } = await seeded()
  const empty = join(small.folder, 'empty.mjs')
  writeFileSync(empty, '')
  const unkept = join(small.folder, 'unkept')
  const command = (words: string) => cliProgram(words.split(' ')).args
  const accounts = command('connectors accounts')

  for (const [name, runtime] of Object.entries(RUNTIMES)) {
    const timed = (args: string[], more: NodeJS.ProcessEnv = {}, before?: () => void) => {
      const env = { ...process.env, ...small.env, XDG_CACHE_HOME: small.folder, ELECTRON_RUN_AS_NODE: '1', ...more }
      return async () => {
        before?.()
        const start = performance.now()
        const { status, stderr } = spawnSync(runtime, args, { env, encoding: 'utf8' })
        if (status !== 0) throw new Error(stderr)
        return performance.now() - start
      }
    }
    console.log(name)
    await compare({
      unit: 'ms',
      rounds: 41,
      contenders: {
        'empty script': timed([empty]),
        // First, so that the listings start from code that another command saved.
        'tools search': timed(command('tools search issues')),
        '--version': timed(command('--version')),
        'completing an account': timed(command('__complete -- connectors rename tracker w')),
        'connectors accounts': timed(accounts),
        '… with 1,000 apps and 500 accounts': timed(accounts, large.env),
        '… after an edit of config.yaml': timed(accounts, {}, () =>
          utimesSync(join(small.folder, 'config.yaml'), new Date(), new Date()),
        ),
        '… with no compiled code': timed(accounts, { XDG_CACHE_HOME: unkept }, () =>
          rmSync(unkept, { recursive: true, force: true }),
        ),
      },
    })
  }
  await Promise.all([small.discard(), large.discard()])
}
