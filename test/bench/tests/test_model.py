"""The cycle model's parts, and its command on a few small cases."""

import subprocess
import sys
import unittest
from unittest import mock

from harness import BUILD, ROOT, CommandTest
from model import baseline, cycles, emulator
from model.cores import CORES

ADD_X0 = 0x8B010000  # add x0, x0, x1
NOP = 0xD503201F


def block(name: str, *words: int) -> list[bytes]:
    """What QEMU logs for a block; it lists the words only the first time."""
    listing = [f"0x4000:  {word:08x}  text\n" for word in words]
    return [line.encode() for line in [*listing, f"Trace 0: {name} [0/4000/0/0] symbol\n"]]


class Traces(unittest.TestCase):
    def test_a_region_runs_from_the_last_beginning_to_the_end(self) -> None:
        log = [
            *block("loop", 1, 2),
            *block("outer", emulator.BEGIN, 3),
            *block("setup", 4),
            *block("inner", 5, emulator.BEGIN, 6),
            *block("loop"),
            *block("exit", 7),
            *block("loop"),
            *block("end", emulator.END, 8),
            *block("loop"),
            *block("end"),
        ]
        self.assertEqual(list(emulator.regions(log)), [[1, 2, 7, 1, 2]])

    def test_a_qemu_without_a_disassembler_logs_bytes(self) -> None:
        log = [
            *block("begin", emulator.BEGIN),
            b"0x00400580:  \n",
            b"OBJD-T: 1f2003d50000018b\n",
            *block("body"),
            *block("end", emulator.END),
        ]
        self.assertEqual(list(emulator.regions(log)), [[NOP, ADD_X0]])


class Cycles(CommandTest):
    def test_a_dependent_chain_takes_a_cycle_a_link(self) -> None:
        for core in CORES.values():
            self.assertAlmostEqual(cycles.cycles(cycles.disassemble([ADD_X0] * 500), core), 500, -1)

    def test_decoding_limits_n1_to_four_a_cycle(self) -> None:
        self.assertEqual(cycles.cycles(cycles.disassemble([NOP] * 800), CORES["n1"]), 200)

    def test_sve_and_asimd_share_v1s_pipes(self) -> None:
        mixed = "fadd\tz0.s, z1.s, z1.s\nfadd\tv2.4s, v3.4s, v3.4s\n" * 400
        self.assertGreaterEqual(cycles.cycles(mixed, CORES["v1"]), 400 * 3 / 4)

    def assert_cycles_each(self, text: str, **expected: float) -> None:
        for core, want in expected.items():
            got = cycles.cycles(text * 200, CORES[core]) / 200
            self.assertAlmostEqual(got, want, delta=0.05 * want, msg=f"{text} on {core}")

    def test_the_divider_works_beside_the_pipes(self) -> None:
        division = "fdiv\tv0.4s, v1.4s, v2.4s\n"
        self.assert_cycles_each(division, n1=7, v1=3.5, v2=4.5)
        self.assert_cycles_each(division + "fmul\tv3.4s, v1.4s, v1.4s\n" * 12, n1=7)
        self.assert_cycles_each("fsqrt\tz0.h, p0/m, z1.h\n", v1=10, v2=6.5)

    def test_a_stored_register_costs_the_same_in_any_instruction(self) -> None:
        for store in ("stp\tq0, q1, [x0]\n", "st1\t{ v0.4s, v1.4s }, [x0]\n"):
            self.assert_cycles_each(store * 2, n1=4)

    def test_a_stores_new_address_does_not_wait_for_its_data(self) -> None:
        work = "fmul\tv0.4s, v0.4s, v0.4s\n" * 4
        self.assert_cycles_each(f"ldr\tq0, [x0]\n{work}str\tq0, [x0], #16\n" * 2, n1=5)

    def test_v1s_sve_stores_take_a_pipe(self) -> None:
        arithmetic = "fadd\tz0.s, z1.s, z1.s\n" * 3
        self.assert_cycles_each((arithmetic + "st1w\t{ z2.s }, p0, [x0]\n") * 2, v1=4)

    def test_fhm_and_mops_are_decoded_and_replayed(self) -> None:
        listing = cycles.disassemble([0x4E22EC20, 0x19010440, 0x19410440, 0x19810440, 0x19C20420])
        names = [line.split()[0] for line in listing.splitlines()]
        self.assertEqual(names, ["fmlal", "cpyfp", "cpyfm", "cpyfe", "setp"])
        self.assertGreater(cycles.cycles(listing, CORES["v2"]), 0)

    def test_the_cache_ignores_addresses_and_nothing_else(self) -> None:
        with mock.patch.object(cycles, "_replay", return_value=9) as replay:
            for text, core, replays in (
                ("adrp\tx0, #4096\n", "n1", 1),
                ("adrp\tx0, #-8192\n", "n1", 1),
                ("adrp\tx1, #4096\n", "n1", 2),
                ("adrp\tx1, #4096\n", "v1", 3),
            ):
                self.assertEqual(cycles.cycles(text, CORES[core], self.directory), 9)
                self.assertEqual(replay.call_count, replays)


class Command(CommandTest):
    command = (sys.executable, "-m", "model", "--build", BUILD)

    def test_json_has_cycles_and_peers_for_each_core(self) -> None:
        results = self.results("relu_f32", "-p", "portable")
        self.assertEqual([result["core"] for result in results], ["n1", "v1", "v2"])
        recorded = [result["recorded_peer"]["name"] for result in results]
        self.assertEqual(recorded, ["ONNX Runtime", "oneDNN", "oneDNN"])
        self.assertEqual(["sve2" in result["features"] for result in results], [False, False, True])
        for result in results:
            for peer in (result["peers"]["portable"], result["recorded_peer"]):
                self.assertAlmostEqual(peer["ratio"], peer["cycles"] / result["cycles"], 2)

    def test_the_table_says_modelled(self) -> None:
        table = self.run_with("--cores=Graviton2,neoverse-n1", "-pnone", "abs_f32/9").stdout
        self.assertTrue(table.startswith("MODELLED"))
        self.assertRegex(table, r"recorded\nabs_f32/9 +n1 [^\n]*\n$")

    def test_the_baseline_holds_the_default_cases(self) -> None:
        listed = self.run_with("--list").stdout.replace("/uniform", "").split()
        self.assertCountEqual(listed, baseline.read(baseline.BASELINE))

    def test_a_file_is_hashed(self) -> None:
        path = self.file_with("notes.txt", b"some text, and not raw f32\n")
        (result,) = self.results("--cores=n1", "-pnone", "blake2b", "--input", path)
        self.assertEqual((result["items"], result["correct"]), (27, True))

    def test_each_core_runs_the_feature_sets_that_it_has(self) -> None:
        results = self.results("--cores=n1,v1", "--features=asimd,sve", "-pnone", "abs_f32/9")
        found = [f"{result['core']} {result['features']}" for result in results]
        self.assertEqual(found, ["n1 asimd", "v1 asimd", "v1 asimd+sve"])

    def test_a_large_shape_is_sampled_and_says_so(self) -> None:
        (result,) = self.results("--cores=v1", "-pnone", "abs_f32/4096x4096")
        self.assertEqual((result["shape"], result["modelled_shape"]), ("4096x4096", "32x4096"))

    def test_a_dump_holds_the_call_and_replays(self) -> None:
        (result,) = self.results("--cores=n1", "-pnone", "--dump", self.directory, "exp_f32/100")
        (dump,) = self.directory.iterdir()
        comment, *instructions = dump.read_text().splitlines()
        self.assertAlmostEqual(len(instructions) / 100 / result["instructions"], 1, delta=0.2)
        replay = subprocess.check_output(comment.split()[1:], cwd=self.directory, text=True)
        self.assertRegex(replay, rf"Instructions: +{len(instructions)}\n")

    def test_check_allows_three_percent(self) -> None:
        stored = self.directory / "stored.tsv"
        case = ("--cores=n1", "--baseline", stored, "exp_f32/64")
        self.run_with("--update-baseline", *case)
        figure = float(baseline.read(stored)["exp_f32/64"]["n1"])
        for row, status, words in (
            (f"exp_f32/64\t{figure / 1.029}", 0, "1 passed, 0 failed"),
            (f"exp_f32/64\t{figure / 1.031}", 1, "SLOWER"),
            (f"exp_f32/64\t{figure * 1.1}", 0, "faster"),
            (f"exp_f32/65\t{figure}", 1, "NO STORED FIGURE"),
        ):
            stored.write_text(f"case\tn1\n{row}\n")
            self.assertIn(words, self.run_with("--check", *case, status=status).stdout)

    def test_refusals_name_the_cause(self) -> None:
        for message, *arguments in (
            ("choose from n1, v1, v2", "--cores=a53"),
            ("needs AArch64 hardware", "--threads=4"),
            ("no kernel matches", "nothing"),
            ("No such file", "--input", self.directory / "absent"),
            ("No such file", "--check", "--baseline", self.directory / "absent"),
            ("is not a table", "--check", "--baseline", ROOT / "LICENSE"),
            ("none of the chosen cores", "--cores=n1", "--features=sve", "exp_f32"),
            ("unknown peer", "--peers=mkl", "exp_f32"),
            ("take no --features", "--check", "--features=asimd"),
        ):
            self.expect_refusal(message, *arguments)

    def test_the_script_has_help(self) -> None:
        self.command = (ROOT / "scripts/bench",)
        self.assertIn("--update-baseline", self.run_with("--help").stdout)
