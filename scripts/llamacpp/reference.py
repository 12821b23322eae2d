"""A Llama model in float64, written from the architecture and sharing no code with ggml."""

from __future__ import annotations

import re
from pathlib import Path

import gguf
import numpy as np

KNOWN_TENSOR = re.compile(
    r"(token_embd|output|output_norm|rope_freqs|blk\.\d+\."
    r"(attn_(norm|q|k|v|output)|ffn_(norm|gate|up|down)))\.weight"
)


def logits(path: Path, tokens: list[int]) -> np.ndarray | None:
    """The logits that follow each token, or None if the model is not a plain Llama."""
    try:
        reader = gguf.GGUFReader(path)
    except ValueError:  # a type that is newer than the package
        return None
    tensors = {tensor.name: tensor for tensor in reader.tensors}
    if (
        reader.fields["general.architecture"].contents() != "llama"
        or any(name.startswith(("llama.rope.scal", "split.")) for name in reader.fields)
        or not all(map(KNOWN_TENSOR.fullmatch, tensors))
    ):
        return None

    def setting(name: str, default: float = 0) -> float:
        field = reader.get_field(f"llama.{name}")
        return float(field.contents()) if field else default

    def weight(name: str) -> np.ndarray:
        tensor = tensors[f"{name}.weight"]
        return gguf.dequantize(tensor.data, tensor.tensor_type).astype(np.float64)

    def normalized(x: np.ndarray, name: str) -> np.ndarray:
        mean_square = np.mean(x * x, axis=-1, keepdims=True)
        return x / np.sqrt(mean_square + setting("attention.layer_norm_rms_epsilon")) * weight(name)

    count, heads = len(tokens), int(setting("attention.head_count"))
    depth = int(setting("attention.key_length", setting("embedding_length") // heads))
    frequencies = setting("rope.freq_base", 10000.0) ** (-np.arange(0, depth, 2) / depth)
    if "rope_freqs.weight" in tensors:
        frequencies /= weight("rope_freqs")
    rotations = np.exp(1j * np.outer(np.arange(count), frequencies))
    causal = np.triu(np.full((count, count), -np.inf), 1)

    def per_head(x: np.ndarray, name: str) -> np.ndarray:
        """[heads, tokens, depth], with each kv head repeated for the heads that read it."""
        projected = (x @ weight(name).T).reshape(count, -1, depth).swapaxes(0, 1)
        return np.ascontiguousarray(projected.repeat(heads // len(projected), axis=0))

    def rotated(x: np.ndarray) -> np.ndarray:
        return (x.view(np.complex128) * rotations).view(np.float64)

    state = weight("token_embd")[tokens]
    for layer in (f"blk.{number}." for number in range(int(setting("block_count")))):
        x = normalized(state, layer + "attn_norm")
        q, k, v = (per_head(x, f"{layer}attn_{name}") for name in "qkv")
        scores = rotated(q) @ rotated(k).swapaxes(1, 2) / np.sqrt(depth) + causal
        p = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attended = (p @ v / p.sum(axis=-1, keepdims=True)).swapaxes(0, 1).reshape(count, -1)
        state += attended @ weight(layer + "attn_output").T

        x = normalized(state, layer + "ffn_norm")
        gate, up = (x @ weight(layer + name).T for name in ("ffn_gate", "ffn_up"))
        state += (gate / (1 + np.exp(-gate)) * up) @ weight(layer + "ffn_down").T
    head = "output" if "output.weight" in tensors else "token_embd"
    return normalized(state, "output_norm") @ weight(head).T
