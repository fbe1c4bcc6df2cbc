"""Published wheels, served on loopback in their publishers' layouts and under their real names.

The torch is 2.11 for CUDA 13.0. In CI, most rows end at the plan; with --thorough all install.
"""

import json
import os
import subprocess
import time
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel_lab import PYTHON, TAG, Home, Publishers, module, run, sha256, write_wheel

IS_BRIEF = "OPWRIGHT_TEST_BRIEFLY" in os.environ
FLASH_FILES = "github.com/Dao-AILab/flash-attention/releases/download/v2.8.3"
FLASH_RELEASE = "api.github.com/repos/Dao-AILab/flash-attention/releases/tags/v2.8.3"
FLASH_WHEEL = f"flash_attn-2.8.3+cu13torch2.11cxx11abiTRUE-{TAG}.whl"
THIRD_PARTIES = {"wheels.astral.sh", "comfy-forge.github.io", "miropsota.github.io"}
MJUN = "api.github.com/repos/mjun0812/flash-attention-prebuild-wheels/releases"

# The package and its release, its makers, the page, the tag that fits and those that do not.
CONVENTIONS = [
    ("flash-attn==2.8.3", "flash-attn", FLASH_RELEASE, "+cu13torch2.11cxx11abiTRUE",
     ["+cu12torch2.11cxx11abiTRUE", "+cu13torch2.1cxx11abiTRUE", "+cu13torch2.11cxx11abiFALSE"]),
    ("torch-scatter==2.1.2", "pyg", "data.pyg.org/whl/torch-2.11.0+cu130.html", "+pt211cu130",
     ["+pt28cu130", "+pt211cu128", "+pt212cu130"]),
    ("mmcv==2.2.0", "openmmlab", "download.openmmlab.com/mmcv/dist/cu130/torch2.11.0/index.html",
     "", []),
    ("natten==0.21.5", "natten", "api.github.com/repos/SHI-Labs/NATTEN/releases/tags/v0.21.5",
     "+torch2110cu130", ["+torch290cu130", "+torch2100cu130", "+torch2110cu126"]),
    ("gsplat==1.5.3", "gsplat", "docs.gsplat.studio/whl/pt211cu130/gsplat/index.html",
     "+pt211cu130", ["+pt24cu124"]),
    ("flash-attn==2.8.3", "", "wheels.astral.sh/simple/cu130/flash-attn/index.html",
     "+cu.13.0.torch.2.11", ["+cu.13.0.torch.2.10", "+cu.12.8.torch.2.11"]),
    ("gsplat==1.5.3", "", "comfy-forge.github.io/cuda-wheels/cu130/torch2.11/gsplat/index.html",
     "+cu130torch2.11", ["+cu128torch2.8"]),
    ("detectron2==0.6", "", "miropsota.github.io/torch_packages_builder/detectron2/index.html",
     "+a0e22dbpt2.11.0cu130", ["+pt2.2.2cu121", "+a0e22dbpt2.11.0rocm7.1", "+pt2.11.0cpu"]),
    ("flash-attn==2.8.3", "", MJUN, "+cu130torch2.11", ["+cu128torch2.11", "+cu130torch2.9"]),
    ("sageattention==2.2.0", "", "api.github.com/repos/woct0rdho/SageAttention/releases",
     "+cu130torch2.9.0andhigher.post4", ["+cu128torch2.8.0.post2", "+cu130torch2.12.0andhigher"]),
]  # fmt: skip


class PublishedWheels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.home = Home(Path(folder.name))
        cls.server = cls.home.server

    def setUp(self):
        self.home.start_over()
        self.home.describe("flash-attn", "flash-attn")
        self.home.describe("kern")

    def opwright(self, *words, status=0, **options):
        answer = self.home.opwright(*words, **options)
        self.assertEqual(answer["status"], status, answer["said"][-1500:])
        return answer

    def install(self, package, *words, **options):
        return self.opwright("install", "--package", package, "--yes", *words, **options)

    def planned(self, package, *words):
        return self.install(package, "--dry-run", *words)["packages"][0]

    def assert_proven(self, answer, supply, wheel=None):
        package = answer["packages"][0]
        self.assertEqual([op["state"] for op in answer["ops"]], ["ran"])
        self.assertEqual((package["supply"], package["state"]), (supply, "installed"))
        if wheel:
            taken = package["published"]
            self.assertEqual((taken["name"], taken["sha256"]), (wheel.name, sha256(wheel)))

    def reasons(self, answer):
        return [each["summary"] for each in answer["packages"][0]["passed_over"]]

    def assert_reasons(self, answer, *parts):
        reasons = self.reasons(answer)
        self.assertEqual(len(reasons), len(parts), reasons)
        for part in parts:
            self.assertTrue(any(part in reason for reason in reasons), (part, reasons))

    def makers_wheel(self, name=FLASH_WHEEL, **how):
        return write_wheel(self.server.folder / FLASH_FILES / name, version="2.8.3", **how)

    def team_wheel(self, build, **how):
        return write_wheel(self.server.folder / f"team/kern-1.0+{build}-{TAG}.whl", **how)

    def from_team(self):
        return "--wheels-from", self.server.address + "team"

    def test_each_convention_leads_to_the_wheel_that_fits(self):
        no_compiler = self.home.without_compilers()
        if subprocess.run([*no_compiler, "true"], check=False).returncode:
            no_compiler = ()
        for spec, makers, page, fitting, others in CONVENTIONS:
            with self.subTest(page):
                self.home.start_over()
                package, release = spec.split("==")
                self.home.describe(package, *filter(None, [makers]))
                stem = self.server.folder / "files" / f"{package.replace('-', '_')}-{release}"
                wheels = [write_wheel(Path(f"{stem}{tag}-{TAG}.whl")) for tag in [*others, fitting]]
                tags = ["cp38-cp38-linux_x86_64", f"{PYTHON}-{PYTHON}-win_amd64"]
                tags += [f"{PYTHON}-{PYTHON}-manylinux_2_99_x86_64"]
                foreign = [write_wheel(Path(f"{stem}{fitting}-{tag}.whl")) for tag in tags]
                write = self.server.write_release if "/releases" in page else self.server.write_page
                write(page, foreign + wheels)
                words = [] if makers else ["--fix", "--allow", "publisher"]
                if IS_BRIEF and page != FLASH_RELEASE:
                    self.assertEqual(
                        self.planned(spec, *words)["published"]["name"], wheels[-1].name
                    )
                    self.assertEqual(self.server.downloads(), [])
                    continue
                answer = self.install(spec, *words, launcher=no_compiler)
                self.assert_proven(answer, "published", wheels[-1])
                self.assertEqual(self.server.downloads(), [(wheels[-1].name, 0)])

    def test_a_wheel_whose_name_lies_is_passed_over(self):
        folder = self.server.folder / "team"
        self.team_wheel("a.torch2.11", content=module(called="of_another_torch"))
        self.team_wheel("b.torch2.11", content=module(needs=("libc.so.6", "GLIBC_2.99")))
        self.team_wheel("c.torch2.11", content=module(needs=("libstdc++.so.6", "GLIBCXX_3.4.99")))
        self.team_wheel("d.torch2.11", content=module(needs=("libcudart.so.12", "libcudart")))
        self.team_wheel("e.torch2.11", content=module(architecture="80"))
        self.team_wheel("f.torch2.11", tag="cp38-cp38-win_amd64")
        self.team_wheel("g.torch2.11", requires=["torch==2.8.*"])
        self.team_wheel("h.torch2.11", version="0.9")
        (folder / f"kern-1.0+i.torch2.11-{TAG}.whl").write_text("<html>Sign in</html>")
        # Its name says least, so it is tried last.
        right = self.team_wheel("z", content=module(architecture="90"))
        answer = self.install("kern", "--wheels-from", folder, "--arch", "H100")
        self.assertEqual(answer["packages"][0]["published"]["name"], right.name)
        self.assertEqual([op["state"] for op in answer["ops"]], ["loaded"])
        self.assert_reasons(
            answer,
            *("does not have _ZN2at16of_another_torchEv", "needs glibc 2.99", "GLIBCXX_3.4.99"),
            *("for CUDA 12", "architecture 8.0, and none that run on 9.0", "cp38-cp38-win_amd64"),
            *("requires torch==2.8.*", "holds release 0.9", "kern-1.0+i"),
        )

    def test_failures_give_way_to_the_next_wheel_and_then_to_a_build(self):
        self.home.publish_source("kern", "1.0")
        wheels = [self.team_wheel(name) for name in ("gone", "altered")]
        wheels += [self.team_wheel("lies", content=module(called="of_another_torch"))]
        wheels += [self.team_wheel("wrong", content=module(value=7))]
        self.server.write_page("team/index.html", wheels)
        wheels[0].unlink()
        self.team_wheel("altered", padding=1)
        answer = self.install("kern", *self.from_team())
        self.assert_proven(answer, "built")
        self.assert_reasons(answer, "404", "hash", "another torch", "The proof of kern._C")
        self.assertEqual(answer["said"].count("What will change"), 1)
        self.opwright("rollback", "--yes")
        self.assertEqual(list(self.home.packages.glob("kern*")), [])

    def test_a_cut_download_goes_on_and_a_sound_package_is_kept(self):
        wheel = self.makers_wheel(padding=250_000)
        # With the lists refused, the file's name is worked out.
        self.server.mishaps.update({"api.github.com": 403, ".whl": "cut"})
        answer = self.install("flash-attn==2.8.3")
        self.assert_proven(answer, "published", wheel)
        self.assertEqual([start for _, start in self.server.downloads()], [0, 100_000, 200_000])
        self.assertIn(
            f"a wheel of {round(wheel.stat().st_size / 1000)} kB from its makers", answer["said"]
        )
        self.server.requests.clear()
        self.assert_proven(self.opwright("install", "--package", "flash-attn"), "kept")
        self.assertEqual(self.server.requests, [])

    def test_no_third_party_is_asked_unless_that_is_allowed(self):
        wheel = write_wheel(self.server.folder / f"flash_attn-2.8.3+cu130torch2.11-{TAG}.whl")
        self.server.write_release(MJUN, [wheel])
        # There is no source either, so only a third party can help.
        refused = self.install("flash-attn==2.8.3", "--fix", "--allow", "system,torch", status=1)
        self.assertIn("Astral, Comfy-Forge, mjun0812", json.dumps(refused["findings"]))
        self.home.publish_source("flash-attn", "2.8.3")
        self.opwright("check", "--package", "flash-attn==2.8.3", "--fix", "--yes")
        self.assertEqual(self.server.hosts_asked(), {"index", "api.github.com"})
        self.assertEqual([path for path, _ in self.server.requests if "mjun0812" in path], [])

        taken = self.planned("flash-attn==2.8.3", "--fix", "--allow", "publisher")["published"]
        self.assertEqual((taken["from"], taken["kind"]), ("mjun0812", "third-party"))
        self.assertEqual(len(self.server.hosts_asked() & THIRD_PARTIES), 2)

    @unittest.skipIf(IS_BRIEF, "It waits for a server. CI has one that refuses.")
    def test_a_silent_server_costs_seconds_and_the_plan_says_so(self):
        self.home.publish_source("flash-attn", "2.8.3")
        self.server.mishaps["github.com"] = "silent"
        began = time.monotonic()
        package = self.planned("flash-attn==2.8.3")
        # The server would keep it waiting for a minute.
        self.assertLess(time.monotonic() - began, 55)
        self.assertEqual(package["supply"], "built")
        self.assertIn("got no list of wheels from its makers", " ".join(package["why_built"]))

    def test_a_choice_of_another_build_takes_no_wheel(self):
        source = self.home.publish_source("kern", "1.0")
        self.team_wheel("torch2.11")
        settings = {"format": 1, "wheels_from": [self.from_team()[1]]}
        (self.home.data / "settings.json").write_text(json.dumps(settings))
        self.assertEqual(self.planned("kern")["published"]["kind"], "own")
        self.server.requests.clear()
        for words in (["kern", "--from-source"], ["kern", "--set", "A=1"], [source]):
            self.assertEqual(self.planned(*words)["supply"], "built", words)
        self.assertNotIn("team", self.server.hosts_asked())

    @unittest.skipIf(IS_BRIEF, "CI takes wheels from a server that lists them.")
    def test_a_team_builds_once_behind_a_server_that_lists_nothing(self):
        source = self.home.publish_source("kern", "1.0")
        built = self.opwright("build", "--package", source, "--out", "served/team", "--yes")
        self.server.mishaps.update({"/team/kern-": ("ann", "s3cr3t"), "/team": "unlisted"})
        address = self.from_team()[1].replace("://", "://ann:s3cr3t@")
        answer = self.install("kern", "--wheels-from", address)
        self.assert_proven(answer, "published", Path(built["wheel"]))
        texts = [*self.home.own.rglob("*.json"), *self.home.own.rglob("*.log")]
        texts += self.home.packages.rglob("*.json")
        self.assertEqual([path for path in texts if "s3cr3t" in path.read_text()], [])
        self.assertNotIn("s3cr3t", json.dumps(answer))

    @unittest.skipIf(IS_BRIEF, "It waits for a server.")
    def test_a_download_that_is_refused_or_stalls_gives_way(self):
        names = ("busy", "silent", "page")
        wheels = [self.team_wheel(name) for name in (*names, "works")]
        wheels[2].write_text("<html>Sign in</html>")
        self.server.mishaps.update({"+busy": 429, "+silent": "silent"})
        answer = self.install("kern", *self.from_team())
        self.assert_proven(answer, "published", wheels[-1])
        self.assert_reasons(answer, "429", "did not answer", "what arrived is no wheel")

    @unittest.skipIf(IS_BRIEF, "CI downloads sources with the same settings.")
    def test_the_users_proxy_and_certificate_are_obeyed(self):
        wheel = write_wheel(self.server.folder / f"wheels.invalid/kern-1.0+proxied-{TAG}.whl")
        variables = self.home.variables
        variables.update(PIP_PROXY=self.server.address, no_proxy="", NO_PROXY="")
        answer = self.install("kern", "--wheels-from", "http://wheels.invalid/")
        self.assert_proven(answer, "published", wheel)

        self.setUp()
        certificate = self.home.folder / "own.pem"
        subject = ("-subj", "/CN=lab", "-addext", "subjectAltName=IP:127.0.0.1")
        files = ("-keyout", certificate, "-out", certificate)
        run("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *subject, *files)
        wheel = self.team_wheel("secure")
        place = ("--wheels-from", Publishers(self.server.folder, certificate).address + "team")
        refused = self.install("kern", *place, status=1)
        self.assertIn("certificate is not trusted", refused["findings"][0]["summary"])
        self.home.variables.update(PIP_CERT=str(certificate), REQUESTS_CA_BUNDLE=str(certificate))
        self.assert_proven(self.install("kern", *place), "published", wheel)

    @unittest.skipIf(IS_BRIEF, "CI keeps a sound package.")
    def test_an_installed_package_that_is_not_sound_is_replaced(self):
        wheel = self.team_wheel("torch2.11")
        self.install("kern", *self.from_team())
        (self.home.packages / "kern/__init__.py").write_text("import half_deleted")
        asked = self.opwright("install", "--package", "kern", *self.from_team(), status=1)
        self.assertIn("consent-missing", [each["cause"] for each in asked["findings"]])
        answer = self.install("kern", *self.from_team())
        self.assert_proven(answer, "published", wheel)
        self.assert_reasons(answer, "half_deleted")

    def test_a_faulty_list_of_publishers_names_its_fault(self):
        users = {"publishers": {"lab": {"index": "https://lab.example/{tourch}"}}}
        (self.home.data / "publishers.json").write_text(json.dumps(users))
        finding = self.install("kern", "--dry-run", status=2)["findings"][0]
        self.assertEqual(finding["cause"], "publishers-unreadable")
        self.assertIn("lab.index", finding["summary"])


if __name__ == "__main__":
    unittest.main()
