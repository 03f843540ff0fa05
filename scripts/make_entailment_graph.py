"""Write the entailment model's graph, without weights:  python -m scripts.make_entailment_graph

It needs the extra `fit`.
"""

import onnx
from safetensors import safe_open

from scripts.make_reader_graph import declare_weights
from xlink.annotating.models import model_cache, spacy_models
from xlink.annotating.ties.entailment import GRAPH, LAYERS, MATRICES, filling
from xlink.progress import Reporter

# Besides what two pieces say, attention weighs what each says against the distance between them.
_LAYER = """
    {query} {key} {value}
    q_@ = Reshape(query@, by_head)  q@ = Transpose<perm = [1, 0, 2]>(q_@)
    k_@ = Reshape(key@, by_head)    k@ = Transpose<perm = [1, 2, 0]>(k_@)
    v_@ = Reshape(value@, by_head)  v@ = Transpose<perm = [1, 0, 2]>(v_@)
    content@ = MatMul(q@, k@)
    far_k@ = Gather<axis = 1>(far_key@, distances)
    ahead_@ = com.microsoft.FusedMatMul<transB = 1>(q@, far_k@)
    ahead@ = GatherElements<axis = 2>(ahead_@, apart)
    far_q@ = Gather<axis = 1>(far_query@, distances)
    back_@ = MatMul(far_q@, k@)
    back@ = GatherElements<axis = 1>(back_@, apart)
    sum@ = Sum(content@, ahead@, back@)  scores@ = Mul(sum@, scale)  heed@ = Softmax(scores@)
    seen__@ = MatMul(heed@, v@)  seen_@ = Transpose<perm = [1, 0, 2]>(seen__@)
    seen@ = Reshape(seen_@, by_piece)
    {gather}
    first@ = Add(gather@, {given})
    gathered@ = LayerNormalization<epsilon = 1e-7>(first@, gathered_weight@, gathered_bias@)
    {widen}
    bent@ = com.microsoft.Gelu(widen@)
    {narrow}
    second@ = Add(narrow@, gathered@)
    state@ = LayerNormalization<epsilon = 1e-7>(second@, narrowed_weight@, narrowed_bias@)
"""
_PRODUCT = '{0}@ = com.microsoft.DynamicQuantizeMatMul({1}, {0}_weight@, {0}_step@, "", {0}_bias@)'
_GRAPH = """
<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>
entailment (float[n, width] given, int64[m] distances, int64[heads, n, n] apart)
    => (float[1, 3] chances) {{
    by_head = Constant<value = int64[3] {{0, 6, -1}}>()
    by_piece = Constant<value = int64[2] {{0, -1}}>()
    zero = Constant<value = int64[1] {{0}}>()
    scale = Constant<value = float {{{scale}}}>()
    {layers}
    opening = Gather(state{last}, zero)
    pooled_ = Gemm<transB = 1>(opening, pooler_weight, pooler_bias)
    pooled = com.microsoft.Gelu(pooled_)
    verdicts = Gemm<transB = 1>(pooled, classifier_weight, classifier_bias)
    chances = Softmax(verdicts)
}}
"""


def _layer(number):
    given = f"state{number - 1}" if number else "given"
    inputs = {"gather": "seen@", "widen": "gathered@", "narrow": "bent@"}
    products = {name: _PRODUCT.format(name, inputs.get(name, given)) for name in MATRICES}
    return _LAYER.format(given=given, **products).replace("@", str(number))


def main():
    spacy_models.obtain(model_cache.ENTAILMENT, False, Reporter())
    layers = "".join(map(_layer, range(LAYERS)))
    text = _GRAPH.format(layers=layers, last=LAYERS - 1, scale=(3 * 64) ** -0.5)
    model = onnx.parser.parse_model(text)
    weights = safe_open(model_cache.folder(model_cache.ENTAILMENT) / "model.safetensors", "numpy")
    declare_weights(model, filling(weights))
    GRAPH.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
