"""scripts/figures, on a report written here."""

import json
from pathlib import Path

from harness import ROOT, CommandTest, Json
from model import ModelError, pages


def result(core: str, cycles: float, xnnpack: float) -> Json:
    return {
        "core": core,
        "kernel": "exp_f32",
        "family": "unary",
        "layout": "dense",
        "shape": "4096",
        "values": "uniform",
        "threads": 1,
        "correct": True,
        "cycles": cycles,
        "peers": {"portable": {"ratio": 1.1}, "xnnpack": {"ratio": xnnpack}},
        "recorded_peer": {"name": "ggml", "ratio": 1.75},
    }


class Figures(CommandTest):
    command = (ROOT / "scripts/figures",)

    def report(self, *results: Json, method: str = "modelled") -> Path:
        text = json.dumps({"method": method, "results": results})
        return self.file_with("report.json", text.encode())

    def test_tables_show_the_fastest_other_library(self) -> None:
        report = self.report(result("n1", 1.5, 3), result("v2", 0.5, 0.75))
        self.assertEqual(
            self.run_with("tables", report).stdout.splitlines()[-1],
            "| `exp_f32/4096` | 1.50 | 0.50 | 1.75 / **0.75** | ggml, XNNPACK |",
        )

    def test_a_page_keeps_all_but_its_figures(self) -> None:
        page = (
            "Prose about `exp_f32/4096`.\n\n"
            "| what | N1 | why |\n| --- | --- | --- |\n| exp <!-- exp_f32/4096 --> | {} | so |\n\n"
            "| example | meaning |\n| --- | --- |\n| `log_f32/5` | five |\n"
        )
        self.assertEqual(pages.cases_of(page), ["exp_f32/4096"])
        self.assertEqual(pages.filled(page, [result("n1", 1.5, 3)]), page.format("1.50"))
        self.assertRaisesRegex(ModelError, "exp_f32/4096", pages.filled, page, [])

    def test_ggml_is_compared_even_where_it_is_not_the_fastest(self) -> None:
        masked = {**result("n1", 2, 1), "kernel": "softmax_f32.masked", "shape": "16x512"}
        page = "| case | times as fast as ggml |\n| - | - |\n| `softmax_f32.masked/16x512` | {} |\n"
        self.assertEqual(pages.filled(page, [masked]), page.format(f"{9.529 / 2:.2f}"))

    def test_the_chart_has_each_figure_and_says_modelled(self) -> None:
        image = self.directory / "chart.svg"
        self.run_with("chart", self.report(result("n1", 1.5, 3), result("v2", 0.5, 1.25)), image)
        for text in ("modelled cycles", "Neoverse V2", "1.75", "ggml", "1.25", "XNNPACK"):
            self.assertIn(f"{text} -->", image.read_text())
        self.expect_refusal(".svg or .png", "chart", self.report(), self.directory / "chart")
        self.expect_refusal("no result has a peer", "chart", self.report(), image)

    def test_refusals_name_the_cause(self) -> None:
        right = result("n1", 1, 1)
        self.expect_refusal("No such file", "tables", self.directory / "absent")
        self.expect_refusal("is not the output of", "tables", self.file_with("text", b"case core"))
        self.expect_refusal("wrong result", "tables", self.report({**right, "correct": False}))
        self.expect_refusal("one feature set", "tables", self.report(right, right))
        self.expect_refusal("of modelled cycles", "tables", self.report(right, method="measured"))
