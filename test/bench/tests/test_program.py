"""a64k-bench as a user runs it, on this machine or under QEMU."""

import json
import math
import re
import struct
import unittest

from harness import BUILD, ROOT, RUNNER, CommandTest


class ProgramTest(CommandTest):
    command = (*RUNNER, BUILD / "test/bench/a64k-bench", "--time=1")

    def listed(self, *arguments: str) -> list[str]:
        return self.run_with("--list", *arguments).stdout.split()


class Selection(ProgramTest):
    def test_every_dense_function_of_the_header_is_a_kernel(self) -> None:
        header = (ROOT / "include/a64k.h").read_text()
        functions = set(re.findall(r"void a64k_(\w+_b?f\d\d)\(", header))
        self.assertGreaterEqual(len(functions), 79)
        self.assertLessEqual(functions, {case.split("/")[0] for case in self.listed("*")})

    def test_softmax_runs_at_onednns_shapes_too(self) -> None:
        shapes = [case.split("/")[1] for case in self.listed("softmax_f32")]
        self.assertEqual(shapes[-3:], ["1539x387", "1024x4096", "4096x4096"])

    def test_ways_of_typing_one_case(self) -> None:
        for arguments in (
            ["exp_f32/6x50"],
            ["a64k_exp_f32", "--shape", "6X50"],
            ["--kernel=EXP_F32", "-s", "2x3x50"],
            ["a64k_exp_f32()", "--shape", "6 x 50"],
            ["exp-fp32", "--shape", "[6, 50]"],
            ["exp_float32/(2, 3, 50)"],
            ["exp.f32/6*50"],
            ["expf32/6\N{MULTIPLICATION SIGN}50/UNIFORM", "--sizes=Small"],
            ["-k", "e?p_f32,", "--shape= 6x50", "--values", "uniform"],
        ):
            self.assertEqual(self.listed(*arguments), ["exp_f32/6x50/uniform"], arguments)

    def test_ways_of_typing_a_size(self) -> None:
        sizes = "4k,4K 4Ki, 4 KiB,4KB,4096B,4_096,2^12,4.096e3,(4096,),4096 bytes"
        results = self.results("--untimed", "-pnone", "blake2b", "-s", sizes)
        self.assertEqual([result["shape"] for result in results], ["4096"] * 11)
        shapes = [case.split("/")[1] for case in self.listed("exp_f32", "-s", "1.5M,2kx1k,1e6")]
        self.assertEqual(shapes, ["1572864", "2048x1024", "1000000"])

    def test_other_names(self) -> None:
        names = {
            "softmax_s8": "softmax_s8",
            "softmax_int8": "softmax_s8",
            "softmax_uint8": "softmax_u8",
            "LogSoftmax_bfloat16": "log_softmax_bf16",
            "softmax.masked": "softmax_f32.masked",
            "gelu_tanh": "gelu_f32",
            "swish": "silu_f32",
            "a64k_unary": "abs_f32.tensor",
            "a64k_blake2b_update": "blake2b.streamed",
            "BLAKE2b-512": "blake2b",
            "blake2bp_update": "blake2bp.streamed",
            "RMSNorm": "rms_norm_f32",
        }
        for typed, kernel in names.items():
            self.assertEqual(self.listed(typed, "-s8")[0], f"{kernel}/8/uniform")

    def test_a_function_stands_for_its_three_types(self) -> None:
        kernels = [case.split("/")[0] for case in self.listed("gelu")]
        self.assertEqual(kernels, ["gelu_f32", "gelu_f16", "gelu_bf16"])

    def test_lists_multiply(self) -> None:
        results = self.results("add_f32", "-s", "5,3x7", "-v", "wide,far", "-t", "1,3")
        cases = {(result["shape"], result["values"], result["threads"]) for result in results}
        self.assertEqual((len(results), len(cases)), (8, 8))

    def test_sampling_drops_rows_and_keeps_softmax_widths(self) -> None:
        cases = self.listed("--sample=100", "exp_f32/1000", "softmax_f32/1000", "softmax_f32/9x30")
        self.assertEqual([case.split("/")[1] for case in cases], ["100", "1000", "3x30"])
        (case,) = self.listed("--sample=1000", "attention_f16/8x4x9x100x8")
        self.assertEqual(case, "attention_f16/4x2x100x8/uniform")

    def test_a_feature_set_that_the_cpu_lacks_is_left_out(self) -> None:
        arguments = ("--without=sve", "exp_f32/9", "--features=sve")
        self.assertIn("cannot run sve", self.run_with(*arguments, status=4).stderr)
        (result,) = self.results(*arguments, "--features=portable")
        self.assertEqual(result["features"], "portable")

    def test_refusals_name_the_cause(self) -> None:
        for message, *arguments in (
            ("no kernel matches 'nothing'", "nothing"),
            ("a shape is N or ROWSxCOLS", "--shape=4x"),
            ("a shape is N or ROWSxCOLS", "--shape=0x4"),
            ("a shape is N or ROWSxCOLS", "--shape=-4"),
            ("a shape is N or ROWSxCOLS", "exp_f32/1.5"),
            ("a shape is N or ROWSxCOLS", "exp_f32/4q"),
            ("a shape is N or ROWSxCOLS", "exp_f32/4xx4"),
            ("write 4096, not 4,096", "--shape=32,000"),
            ("counts elements, not bytes", "exp_f32/4KiB"),
            ("the nearest are exp_f32, exp_f16;", "exp_f64"),
            ("exp_f32.tensor, exp_f32.transposed", "exp_f32.row"),
            ("is a shape, not a kernel", "softmax", "32x1000"),
            ("is a file, not a kernel", "blake2b", ROOT / "README.md"),
            ("GROUPxQUERIESxKEYSxDEPTH", "attention/32x64"),
            ("at most 1024", "attention/1x1x64x2k"),
            ("ggml is not run", "--peers=ggml"),
            ("blake2b: it makes its own data", "blake2b", "--values=wide"),
            ("too many elements", "--shape=4294967296x4294967296"),
            ("--threads must be a whole number", "--threads=0"),
            ("--time must be a whole number", "--time=1s"),
            ("unknown kind of values 'odd'; choose from uniform,", "--values=odd"),
            ("unknown set of sizes 'tiny'", "--sizes=tiny", "exp_f32/4"),
            ("unknown CPU feature 'avx'", "--features=avx"),
            ("unknown peer 'mkl'", "--peers=mkl"),
            ("the list of kernels is empty", "--kernel="),
            ("blake2b: 2 threads cannot share", "exp_f32", "blake2b", "--threads=2"),
            ("--help lists the options", "--fast"),
        ):
            self.expect_refusal(message, *arguments)


class Results(ProgramTest):
    def test_every_kernel_and_peer_is_right(self) -> None:
        results = self.results("--untimed", "*", "--shape=5x37", "--threads=1")
        results += self.results("--untimed", "attention*", "-s2x3x5x19x24,1x7x4x8", "-t1,3")
        self.assertEqual(
            len({each["kernel"] for each in results}),
            len({case.split("/")[0] for case in self.listed("*")}),
        )
        for result in results:
            verdicts = [result["correct"], *(peer["correct"] for peer in result["peers"].values())]
            self.assertTrue(all(verdicts), result)

    def test_every_kind_of_values_is_right(self) -> None:
        values = "--values=masked,far,huge,wide,angles"
        results = self.results(
            "--untimed", "*softmax*,*norm*,sin,log", values, "-s3x21", "-pnone", "-t1"
        )
        self.assertTrue(all(result["correct"] for result in results))

    def test_streams_of_several_pieces_are_right(self) -> None:
        results = self.results("--untimed", "*.streamed,blake2b_update_many", "-s4x17000", "-pnone")
        self.assertEqual([result["correct"] for result in results], [True] * 3)

    def test_threads_share_a_call(self) -> None:
        results = self.results("--untimed", "softmax_f32*,mul_f16*,exp_f32", "-s7x99", "-t3")
        self.assertEqual({(each["threads"], each["correct"]) for each in results}, {(3, True)})

    def test_attention_counts_visible_pairs(self) -> None:
        kernels = "attention_f16,attention_f16.causal,attention_f16.padded"
        results = self.results("--untimed", kernels, "-s2x5x3x9x8", "-pnone")
        self.assertEqual([each["items"] for each in results], [270, 10 * (7 + 8 + 9), 90])

    def test_the_largest_error_is_given_in_ulp(self) -> None:
        exact, rounded = self.results("--untimed", "neg_f16/99", "mul_f16/999", "-pportable")
        self.assertEqual(exact["ulp"], 0)
        for figures in (rounded, rounded["peers"]["portable"]):
            self.assertTrue(0.45 < figures["ulp"] <= 0.5, figures)

    def test_peers_can_be_chosen(self) -> None:
        self.assertEqual(self.results("exp_f32/9", "-pnone")[0]["peers"], {})
        self.assertEqual(list(self.results("exp_f32/9", "-plibm")[0]["peers"]), ["libm"])
        libraries = self.results("exp_f32/9", "-plibraries")[0]["peers"]
        self.assertEqual({"libm", "portable"} & set(libraries), {"libm"})

    def test_the_table_is_aligned(self) -> None:
        table = self.run_with("exp_f32/9", "softmax_bf16.masked/10x100", "blake2b/1").stdout
        self.assertEqual(len({len(line) for line in table.splitlines()[1:]}), 1, table)


class OwnInput(ProgramTest):
    def test_a_file_is_one_row_or_the_given_shape(self) -> None:
        values = (0, 1, -math.inf, math.nan, 1e8, 1e8, -math.inf, -math.inf, 1e-40, math.inf)
        path = self.file_with("logits.bin", struct.pack("<10f", *values))
        for arguments, shape in (([], "10"), (["--shape=5x2"], "5x2")):
            results = self.results("--untimed", "--input", path, "-pnone", *arguments)
            found = {(each["shape"], each["values"], each["correct"]) for each in results}
            self.assertEqual(found, {(shape, "file", True)})

    def test_floats_whose_bytes_are_letters_are_not_text(self) -> None:
        path = self.file_with("constant", struct.pack("<f", 0.7) * 8)
        self.assertEqual(self.listed("--input", str(path), "exp_f32"), ["exp_f32/8/file"])

    def test_any_file_can_be_hashed(self) -> None:
        path = ROOT / "LICENSE"
        results = self.results("--untimed", "blake2b,blake2bp,blake2b.streamed", "--input", path)
        found = {(each["items"], each["correct"]) for each in results}
        self.assertEqual(found, {(path.stat().st_size, True)})

    def test_bad_files(self) -> None:
        six = self.file_with("six", bytes(24))
        for message, *arguments in (
            ("absent: No such file", self.directory / "absent"),
            ("is not a regular file", self.directory),
            ("is empty", self.file_with("empty", b"")),
            ("not a whole number of 4-byte", self.file_with("seven", bytes(7))),
            ("is a .npy file", self.file_with("a.npy", b"\x93NUMPY\x01\x00" + bytes(120))),
            ("is text", self.file_with("a.csv", b"1.0,2.0,3.0,4.0\n")),
            ("is text", self.file_with("short.txt", b"1 2\n")),
            ("is text", self.file_with("excel.csv", "1,5;2,5\r\n".encode("utf-8-sig"))),
            ("is text", self.file_with("windows.txt", "1.0 2.0\r\n".encode("utf-16"))),
            ("is text", self.file_with("units.csv", "time in \xb5s, 1.0, 2.0\n".encode())),
            ("is a zip archive", self.file_with("a.npz", b"PK\3\4" + bytes(28))),
            ("is a .safetensors", self.file_with("a.st", struct.pack("<Q", 8) + b'{"a":{}}')),
            ("holds 6 f32 values, but the shape 2x4 needs 8", six, "--shape=2x4"),
            ("give one of them", six, "--values=far"),
            ("holds 24 bytes, but the shape 25 needs 25", six, "blake2b/25"),
        ):
            self.expect_refusal(message, "--input", *arguments)


@unittest.skipIf(RUNNER, "needs real time")
class OnHardware(ProgramTest):
    def test_rates_and_ratios_follow_from_the_times(self) -> None:
        report = json.loads(self.run_with("--json", "add_f32/1000").stdout)
        result = report["results"][0]
        portable = result["peers"]["portable"]
        self.assertEqual(report["method"], "measured")
        self.assertAlmostEqual(result["items_per_second"] * result["seconds"], 1000, delta=0.1)
        self.assertAlmostEqual(result["bytes_per_second"] * result["seconds"], 12000, delta=1)
        self.assertAlmostEqual(portable["ratio"] * result["seconds"] / portable["seconds"], 1, 4)


@unittest.skipUnless(RUNNER, "needs QEMU")
class UnderEmulation(ProgramTest):
    def test_no_time_is_shown(self) -> None:
        done = self.run_with("--json", "exp_f32/100")
        self.assertIn("emulated", done.stderr)
        self.assertEqual(json.loads(done.stdout)["method"], "checked")
        self.assertNotRegex(done.stdout, "second|ratio")
        self.assertNotRegex(self.run_with("exp_f32/100").stdout, r"\d\.\d")

    def test_feature_sets(self) -> None:
        results = self.results("exp_f16/9", "--features=portable,NEON,FHM+bf16")
        found = [result["features"] for result in results]
        self.assertEqual(found, ["portable", "asimd", "asimd+fp16+fhm+bf16"])

    def test_slightly_wrong_results_are_caught(self) -> None:
        self.command = (*RUNNER, BUILD / "test/bench/tests/a64k-bench-faulty")
        for case, place in (
            ("exp_f32/100", "[0, 99]"),
            ("add_f16/100", "[0, 99]"),
            ("softmax_f32/3x10", "[1, 0]"),
            ("attention_f32/2x3x5x8", "head 1 at [2, 7]"),
            ("blake2b_many/3x10", "message 2"),
        ):
            done = self.run_with(case, "-t1", status=1)
            self.assertIn(place, done.stderr)
            self.assertRegex(done.stdout, "WRONG +right")
