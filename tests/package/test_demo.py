"""`monos demo` from the built wheel, in the folder of a host whose modules share our names."""

from tests.demo.process import running_demo, wait_for_the_lobby


async def test_the_installed_demo_runs_beside_a_hosts_own_bot(project, python_with_wheel):
    hosts_own = "raise SystemExit('The host was imported.')"
    project.write({"bot.py": hosts_own, "render.py": hosts_own})
    async with running_demo(
        project.folder,
        command=(python_with_wheel, "-m", "monos"),
        # Only the loopback guard, and not the checkout.
        PYTHONPATH=str(project.folder / ".startup"),
    ) as demo:
        await wait_for_the_lobby(demo)
        assert "monos.demo.parent_watcher" in demo.bot.cmdline()
