package model

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// tensors reads the safetensors format: the size of a JSON header, the header, and then the numbers.
type tensors struct {
	header map[string]tensor
	data   []byte
	// err is the first fault.
	err error
}

type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func parseTensors(file []byte) (*tensors, error) {
	const sizeBytes = 8
	if len(file) < sizeBytes || binary.LittleEndian.Uint64(file) > uint64(len(file)-sizeBytes) {
		return nil, errors.New("it is cut short, or is no safetensors file")
	}
	end := sizeBytes + int(binary.LittleEndian.Uint64(file))
	t := &tensors{data: file[end:]}
	if err := json.Unmarshal(file[sizeBytes:end], &t.header); err != nil {
		return nil, fmt.Errorf("its header cannot be read: %w", err)
	}
	for _, one := range t.header {
		if one.Offsets[0] < 0 || one.Offsets[0] > one.Offsets[1] || one.Offsets[1] > len(t.data) {
			return nil, errors.New("it is cut short")
		}
	}
	return t, nil
}

func (t *tensors) get(name string, shape ...int) []float32 {
	one := t.header[name]
	data, count := t.data[one.Offsets[0]:one.Offsets[1]], 1
	for _, size := range shape {
		count *= size
	}
	if one.Type != "F32" || !slices.Equal(one.Shape, shape) || len(data) != 4*count {
		t.err = cmp.Or(t.err, fmt.Errorf("it lacks %s as 32-bit floats of the shape %v", name, shape))
		return nil
	}
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return numbers
}

func (t *tensors) linear(name string, outputs, inputs int) linear {
	return linear{t.get(name+".weight", outputs, inputs), t.get(name+".bias", outputs)}
}

func (t *tensors) layerNorm(name string, size int) layerNorm {
	return layerNorm{t.get(name+".LayerNorm.weight", size), t.get(name+".LayerNorm.bias", size)}
}

func parseConfig(data []byte) (config, error) {
	const largest = 1 << 20
	var c config
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	sizes := []int{c.Width, c.Inner, c.Heads, c.Layers, c.Positions, c.Types, c.Words}
	if c.Type != "bert" || c.Activation != "gelu" || slices.Min(sizes) < 1 || slices.Max(sizes) > largest || c.Width%c.Heads != 0 {
		return c, errors.New("it does not describe a BERT model with GELU, as all-MiniLM-L6-v2 is")
	}
	return c, nil
}

func parseBERT(c config, file []byte) (*bert, error) {
	t, err := parseTensors(file)
	if err != nil {
		return nil, err
	}
	w := c.Width
	b := &bert{
		config:    c,
		words:     t.get("embeddings.word_embeddings.weight", c.Words, w),
		positions: t.get("embeddings.position_embeddings.weight", c.Positions, w),
		types:     t.get("embeddings.token_type_embeddings.weight", c.Types, w),
		norm:      t.layerNorm("embeddings", w),
	}
	for i := 0; i < c.Layers && t.err == nil; i++ {
		name := "encoder.layer." + strconv.Itoa(i)
		b.layers = append(b.layers, layer{
			query: t.linear(name+".attention.self.query", w, w), key: t.linear(name+".attention.self.key", w, w), value: t.linear(name+".attention.self.value", w, w),
			mix: t.linear(name+".attention.output.dense", w, w), afterAttention: t.layerNorm(name+".attention.output", w),
			expand: t.linear(name+".intermediate.dense", c.Inner, w), contract: t.linear(name+".output.dense", w, c.Inner), afterFeedForward: t.layerNorm(name+".output", w),
		})
	}
	return b, t.err
}
