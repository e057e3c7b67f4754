// Package evm runs Uniswap v3's compiled contracts on Anvil, Foundry's local
// Ethereum node. Neither is part of Bardo: both come from their makers' npm packages.
package evm

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// packages are the versions that Bardo is tested with. The Makefile reads them from this line.
const packages = "@foundry-rs/anvil@1.7.1 @uniswap/v3-core@1.0.1 @uniswap/v3-periphery@1.4.4 @uniswap/v2-core@1.0.1"

// Tools is a folder in which npm installed the packages.
type Tools struct {
	dir                             string
	token, factory, router, manager []byte
}

// LoadTools reads the contracts from $BARDO_TOOLS, or else from ~/.cache/bardo/tools.
func LoadTools() (*Tools, error) {
	t := &Tools{dir: os.Getenv("BARDO_TOOLS")}
	if t.dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set BARDO_TOOLS to a folder for Anvil and Uniswap's contracts", err)
		}
		t.dir = filepath.Join(home, ".cache", "bardo", "tools")
	}
	for _, artifact := range []struct {
		code *[]byte
		path string
	}{
		{&t.factory, "v3-core/artifacts/contracts/UniswapV3Factory.sol/UniswapV3Factory.json"},
		{&t.router, "v3-periphery/artifacts/contracts/SwapRouter.sol/SwapRouter.json"},
		{&t.manager, "v3-periphery/artifacts/contracts/NonfungiblePositionManager.sol/NonfungiblePositionManager.json"},
		{&t.token, "v2-core/build/ERC20.json"},
	} {
		var err error
		if *artifact.code, err = readBytecode(filepath.Join(t.dir, "node_modules", "@uniswap", artifact.path)); err != nil {
			return nil, t.missing("Uniswap's contracts are", err)
		}
	}
	return t, nil
}

func readBytecode(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var artifact struct {
		Bytecode string `json:"bytecode"`
	}
	if json.Unmarshal(text, &artifact) != nil || artifact.Bytecode == "" {
		return nil, fmt.Errorf("%s is damaged", path)
	}
	return hex.DecodeString(strings.TrimPrefix(artifact.Bytecode, "0x"))
}

// anvil prefers the installed version, which is the tested one, to Foundry's on the PATH.
func (t *Tools) anvil() (string, error) {
	// npm installs the package of this platform alone.
	if installed, _ := filepath.Glob(filepath.Join(t.dir, "node_modules", "@foundry-rs", "anvil-*", "bin", "anvil*")); len(installed) > 0 {
		return installed[0], nil
	}
	path, err := exec.LookPath("anvil")
	if err != nil {
		return "", t.missing("Anvil is", err)
	}
	return path, nil
}

func (t *Tools) missing(subject string, cause error) error {
	return fmt.Errorf(`%s not installed (%w).
With Node.js, this installs all that is needed, as "make tools" does in Bardo's source:

  npm install --ignore-scripts --prefix %q %s

BARDO_TOOLS names another folder`, subject, cause, t.dir, packages)
}
