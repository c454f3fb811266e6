package match

// A segment file is the segment's arrays as they lie in memory, so opening one
// is a map and a checksum. It is a cache for one machine: any file that does
// not check out is refused, and the caller builds the segment again.
//
//	header   magic, checksum of the rest, the byte length of each array (8 bytes each)
//	arrays   each padded to a multiple of 8 bytes

import (
	"errors"
	"hash/crc32"
	"os"
	"runtime"
	"unicode"
	"unsafe"

	mmap "github.com/blevesearch/mmap-go"
	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// fileVersion must change with the layout, the features or text.Fold.
const fileVersion = "longform segment 2, Unicode " + unicode.Version + " " + norm.Version

var errBadFile = errors.New("segment file is damaged or from another version")

// array is a slice of numbers, seen as bytes.
type array interface {
	bytes() []byte
	setBytes([]byte)
}

type slice[T any] struct{ of *[]T }

func (s slice[T]) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s.of))), len(*s.of)*int(unsafe.Sizeof(*new(T))))
}

func (s slice[T]) setBytes(b []byte) {
	if len(b) > 0 {
		*s.of = unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(*new(T))))
	}
}

func arrayOf[T any](of *[]T) array { return slice[T]{of} }

func (s *Segment) arrays() []array {
	list := []array{
		arrayOf(&s.ids), arrayOf(&s.popularity), arrayOf(&s.senses), arrayOf(&s.facetOf),
		arrayOf(&s.facets.data), arrayOf(&s.facets.bounds), arrayOf(&s.records.data), arrayOf(&s.records.bounds),
		arrayOf(&s.bySense.starts), arrayOf(&s.bySense.members), arrayOf(&s.twinned),
	}
	for i := range s.fields {
		f := &s.fields[i]
		list = append(list, arrayOf(&f.rows), arrayOf(&f.keys.data), arrayOf(&f.keys.bounds), arrayOf(&f.spellings), arrayOf(&f.senses),
			arrayOf(&f.whole.starts), arrayOf(&f.whole.members), arrayOf((*[]uint64)(&f.present)), arrayOf(&f.sieve.bits), arrayOf(&f.sieve.counts),
			arrayOf((*[][orderParts]uint64)(&f.order)))
	}
	return list
}

// Save writes the segment to a new file, and returns the same segment mapped
// from it. It does not sync: Load notices a torn file.
func (s *Segment) Save(path string) (*Segment, error) {
	if err := s.write(path); err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return mapFile(path, false)
}

func (s *Segment) write(path string) (err error) {
	defer runtime.KeepAlive(s)
	header := []uint64{xxhash.Sum64String(fileVersion), 0}
	var body [][]byte
	for _, a := range s.arrays() {
		header = append(header, uint64(len(a.bytes())))
		body = append(body, a.bytes(), make([]byte, -len(a.bytes())&7))
	}
	headerBytes := arrayOf(&header).bytes()
	header[1] = checksum(append([][]byte{headerBytes[16:]}, body...)...)

	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for _, part := range append([][]byte{headerBytes}, body...) {
		if _, err := file.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Load maps a file that Save wrote. It stays mapped while the segment is reachable.
func Load(path string) (*Segment, error) { return mapFile(path, true) }

func mapFile(path string, check bool) (*Segment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	s := new(Segment)
	runtime.AddCleanup(s, func(data mmap.MMap) { _ = data.Unmap() }, data) // nobody is left to tell of a failure
	defer runtime.KeepAlive(s)

	arrays := s.arrays()
	offset := uint64(8 * (2 + len(arrays)))
	if uint64(len(data)) < offset {
		return nil, errBadFile
	}
	var header []uint64
	arrayOf(&header).setBytes(data[:offset])
	if header[0] != xxhash.Sum64String(fileVersion) || check && header[1] != checksum(data[16:]) {
		return nil, errBadFile
	}
	for i, a := range arrays {
		size := header[2+i]
		a.setBytes(data[offset : offset+size])
		offset += (size + 7) &^ 7
	}
	return s, nil
}

func checksum(parts ...[]byte) uint64 {
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), part)
	}
	return uint64(sum)
}
