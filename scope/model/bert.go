package model

import (
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
)

// bert is an encoder of the BERT family. A matrix is a row for each token, in one slice.
type bert struct {
	config
	words, positions, types []float32
	norm                    layerNorm
	layers                  []layer
}

// config is what config.json says.
type config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Positions  int     `json:"max_position_embeddings"`
	Types      int     `json:"type_vocab_size"`
	Words      int     `json:"vocab_size"`
	Epsilon    float64 `json:"layer_norm_eps"`
}

type layer struct {
	query, key, value, mix linear
	afterAttention         layerNorm
	expand, contract       linear
	afterFeedForward       layerNorm
}

// linear has a row of weights for each output.
type linear struct{ weights, bias []float32 }

type layerNorm struct{ scale, shift []float32 }

// embed returns the mean of a text's tokens after the last layer.
func (b *bert) embed(tokens []int32, workers int) []float32 {
	w := b.Width
	x := make([]float32, len(tokens)*w)
	for i, token := range tokens {
		row := x[i*w:][:w]
		f32.Add(row, b.words[int(token)*w:][:w], b.types[:w])
		f32.Add(row, row, b.positions[i*w:][:w])
	}
	b.norm.apply(x, b.Epsilon)
	query, key, value, mixed := slices.Clone(x), slices.Clone(x), slices.Clone(x), slices.Clone(x)
	inner := make([]float32, len(tokens)*b.Inner)
	for i := range b.layers {
		l := &b.layers[i]
		// Only attention looks across tokens, so each worker takes some rows through the rest.
		inParts(len(tokens), workers, func(from, to int) {
			rows := x[from*w : to*w]
			l.query.apply(query[from*w:to*w], rows)
			l.key.apply(key[from*w:to*w], rows)
			l.value.apply(value[from*w:to*w], rows)
		})
		inParts(len(tokens), workers, func(from, to int) {
			rows, attended, expanded, out := x[from*w:to*w], mixed[from*w:to*w], inner[from*b.Inner:to*b.Inner], query[from*w:to*w]
			b.attend(attended, query[from*w:to*w], key, value)
			l.mix.apply(out, attended)
			f32.Add(rows, rows, out)
			l.afterAttention.apply(rows, b.Epsilon)
			l.expand.apply(expanded, rows)
			gelu(expanded)
			l.contract.apply(out, expanded)
			f32.Add(rows, rows, out)
			l.afterFeedForward.apply(rows, b.Epsilon)
		})
	}
	mean := make([]float32, w)
	for row := range slices.Chunk(x, w) {
		f32.AddScaled(mean, 1/float32(len(tokens)), row)
	}
	return mean
}

// inParts shares some rows among workers. A row's result does not depend on which rows are beside it.
func inParts(rows, workers int, work func(from, to int)) {
	const fewestRows = 4
	parts := max(1, min(workers, rows/fewestRows))
	var group sync.WaitGroup
	for part := 1; part < parts; part++ {
		group.Go(func() { work(rows*part/parts, rows*(part+1)/parts) })
	}
	work(0, rows/parts)
	group.Wait()
}

// attend gives each row of queries a mix of all the values, a head at a time.
func (b *bert) attend(out, queries, keys, values []float32) {
	w, size := b.Width, b.Width/b.Heads
	shares := make([]float32, len(keys)/w)
	clear(out)
	for start := 0; start < len(queries); start += size {
		head := start % w
		f32.DotProductStrided(shares, keys[head:], queries[start:][:size], len(shares), size, w)
		softmax(shares, 1/math.Sqrt(float64(size)))
		for token, share := range shares {
			f32.AddScaled(out[start:][:size], share, values[token*w+head:][:size])
		}
	}
}

func softmax(x []float32, scale float64) {
	highest := slices.Max(x)
	var sum float32
	for i := range x {
		x[i] = float32(math.Exp(float64(x[i]-highest) * scale))
		sum += x[i]
	}
	f32.Scale(x, x, 1/sum)
}

func gelu(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

// apply takes the weights a tile at a time, which then stays in the processor's nearest cache for all the rows.
func (l linear) apply(out, in []float32) {
	const tileSize = 6 << 10
	outputs := len(l.bias)
	inputs := len(l.weights) / outputs
	tile := max(4, tileSize/inputs&^3)
	for first := 0; first < outputs; first += tile {
		count := min(tile, outputs-first)
		for row := range len(in) / inputs {
			f32.DotProductStrided(out[row*outputs+first:][:count], l.weights[first*inputs:], in[row*inputs:][:inputs], count, inputs, inputs)
		}
	}
	for row := range slices.Chunk(out, outputs) {
		f32.Add(row, row, l.bias)
	}
}

func (n layerNorm) apply(x []float32, epsilon float64) {
	for row := range slices.Chunk(x, len(n.scale)) {
		f32.AddScalar(row, row, -f32.Mean(row))
		variance := float64(f32.DotProduct(row, row)) / float64(len(row))
		f32.Scale(row, row, float32(1/math.Sqrt(variance+epsilon)))
		f32.FMA(row, row, n.scale, n.shift)
	}
}
