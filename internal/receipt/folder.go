package receipt

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/auth/keyfile"
)

// A Folder keeps the keys as the files 1.pem, 2.pem and so on, and the highest
// signs. It is read at each use, so a running server follows a rotation at once.
type Folder struct{ dir string }

// InData returns the keys of a data folder. The first use makes the first key.
func InData(data string) Folder { return Folder{filepath.Join(data, "receipt-keys")} }

// Sign implements Keys.
func (f Folder) Sign(_ context.Context, claims []byte) (string, error) {
	numbers, err := f.listOrStart()
	if err != nil {
		return "", err
	}
	key, err := f.read(slices.Max(numbers))
	if err != nil {
		return "", err
	}
	return SignWith(key, claims)
}

// Published implements Keys.
func (f Folder) Published(context.Context) (json.RawMessage, error) {
	numbers, err := f.listOrStart()
	if err != nil {
		return nil, err
	}
	var keys []crypto.PublicKey
	for _, number := range numbers {
		key, err := f.read(number)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key.Public())
	}
	return Publish(keys)
}

// Rotate adds a key, which signs from now on, and returns its file and its kid.
// It refuses a folder without keys, which is more likely a wrong path than a server's.
func (f Folder) Rotate() (path, kid string, err error) {
	numbers, err := f.list()
	if err != nil {
		return "", "", err
	}
	if len(numbers) == 0 {
		return "", "", fmt.Errorf("%s has no key to rotate: a server makes the first when it needs one", f.dir)
	}
	next := slices.Max(numbers) + 1
	if err := f.add(next); err != nil {
		return "", "", err
	}
	key, err := f.read(next)
	if err != nil {
		return "", "", err
	}
	public, err := describe(key.Public())
	return f.path(next), public.KeyID, err
}

func (f Folder) path(number int) string { return filepath.Join(f.dir, strconv.Itoa(number)+".pem") }

func (f Folder) listOrStart() ([]int, error) {
	if numbers, err := f.list(); err != nil || len(numbers) > 0 {
		return numbers, err
	}
	return []int{1}, f.add(1)
}

func (f Folder) list() (numbers []int, err error) {
	files, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the receipt keys: %w", err)
	}
	for _, file := range files {
		number, err := strconv.Atoi(strings.TrimSuffix(file.Name(), ".pem"))
		if err == nil && filepath.Base(f.path(number)) == file.Name() {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

func (f Folder) add(number int) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	return keyfile.Create(f.path(number), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

func (f Folder) read(number int) (crypto.Signer, error) {
	text, err := os.ReadFile(f.path(number))
	if err != nil {
		return nil, fmt.Errorf("the receipt keys: %w", err)
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(*ecdsa.PrivateKey); ok && key.Curve == elliptic.P256() {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is not a P-256 private key in PKCS #8 and PEM; restore it, or delete it", f.path(number))
}
