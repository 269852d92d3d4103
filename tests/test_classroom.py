import asyncio
import shutil
import stat
import sys
from types import SimpleNamespace

import pytest

if sys.platform != "linux":
    pytest.skip("the classroom hub runs on Linux only", allow_module_level=True)

import psutil
from jupyterhub.auth import PAMAuthenticator
from tornado.web import HTTPError
from traitlets.config import PyFileConfigLoader

from benchmarks.classroom import CHAPTER, CONFIGURATION, Student, trial_hub


def shipped(folder, class_list):
    if class_list is not None:
        (folder / "students.txt").write_text(class_list, encoding="utf-8")
    return PyFileConfigLoader(shutil.copy(CONFIGURATION, folder)).load_config()


@pytest.mark.parametrize(
    ("class_list", "admitted"),
    [(None, []), ("", []), ("\n \n", []), ("\ufeffStudent1\r\n\r\n", ["student1"])],
)
def test_only_listed_accounts_are_admitted(tmp_path, class_list, admitted):
    config = shipped(tmp_path, class_list)
    assert config.JupyterHub.authenticator_class == "pam"
    login = PAMAuthenticator(config=config)
    assert [name for name in ("student1", "root") if login.check_allowed(name)] == admitted


def test_an_old_login_starts_no_server_once_off_the_list(tmp_path):
    hook = shipped(tmp_path, "student1").Spawner.pre_spawn_hook
    hook(SimpleNamespace(user=SimpleNamespace(name="student1")))
    with pytest.raises(HTTPError, match="not on the class list"):
        hook(SimpleNamespace(user=SimpleNamespace(name="student2")))


def test_a_real_hub_keeps_strangers_out_and_students_apart():
    async def visit(hub):
        owner, classmate, stranger = (
            Student(hub.url, name) for name in ("owner", "classmate", "stranger")
        )
        assert (await stranger.log_in(hub.password)).status == 403
        assert (await owner.log_in(hub.password)).status == 200
        assert (await classmate.log_in(hub.password)).status == 200
        assert (await owner.open_server()).url.path == "/user/owner/lab/tree/contents.ipynb"

        chapter = f"/user/owner/files/{CHAPTER}"
        assert b'"cells"' in await (await owner.web.get(chapter)).read()
        assert (await classmate.visit("/user/owner/lab")).status == 403
        assert (await classmate.visit(chapter)).status == 403
        assert (await stranger.visit(chapter)).url.path == "/hub/login"
        await owner.api("POST", "kernels")
        for student in (owner, classmate, stranger):
            await student.web.close()

    with trial_hub(["owner", "classmate"]) as hub:
        asyncio.run(visit(hub))
        copy = hub.folder / "home" / "owner" / "my-lessons"
        assert stat.S_IMODE(copy.stat().st_mode) == 0o700

        children = hub.process.children(recursive=True)
        [kernel] = [child for child in children if "ipykernel_launcher" in child.cmdline()]
        assert kernel.environ()["OPENBLAS_NUM_THREADS"] == "1"
        [connection_file] = hub.folder.glob("*/kernel-*.json")
        assert '"transport": "ipc"' in connection_file.read_text(encoding="utf-8")
        addresses = {
            connection.laddr.ip
            for process in [hub.process, *children]
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert addresses == {"127.0.0.1"}
