package evm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
)

// Trader sends the transactions. Anvil's own accounts will not do: their keys
// are public, and on a real chain strangers have put code on them.
var Trader = common.HexToAddress("0x00000000000000000000000000000000ba4d0001")

// Anvil is a node that has said that it is Anvil. Connect is the only way to
// one, so no transaction can reach any other node.
type Anvil struct {
	*node.Client
	Version string
}

// ErrNotAnvil is wrapped by the error for a node that says it is something else.
var ErrNotAnvil = errors.New("is not Anvil")

// Connect asks a node what it is, and changes nothing.
func Connect(ctx context.Context, endpoint node.Endpoint) (*Anvil, error) {
	a := &Anvil{Client: node.NewImpatientClient(endpoint)}
	var err error
	a.Version, err = node.Call[string](ctx, a.Client, "web3_clientVersion")
	switch {
	case node.Refused(err):
		err = fmt.Errorf("%s %w, or will not say so: %w", endpoint, ErrNotAnvil, err)
	case err == nil && !strings.HasPrefix(a.Version, "anvil/"):
		err = fmt.Errorf("%s %w but %.60q, so no transaction is sent to it", endpoint, ErrNotAnvil, endpoint.Scrub(a.Version))
	}
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Do calls a method whose result does not matter.
func (a *Anvil) Do(ctx context.Context, method string, params ...any) error {
	_, err := node.Call[json.RawMessage](ctx, a.Client, method, params...)
	return err
}

// Impersonate lets transactions come from an account, and gives it ETH for gas.
func (a *Anvil) Impersonate(ctx context.Context, account common.Address) error {
	if err := a.Do(ctx, "anvil_impersonateAccount", account); err != nil {
		return err
	}
	return a.Do(ctx, "anvil_setBalance", account, "0xffffffffffffffffffffffff")
}

// Borrow readies an Anvil that someone else started, and returns a function that
// puts its chain and its way of mining back.
func (a *Anvil) Borrow(ctx context.Context) (giveBack func(context.Context) error, err error) {
	automine, err := node.Call[bool](ctx, a.Client, "anvil_getAutomine")
	if err != nil {
		return nil, err
	}
	restore, err := a.Snapshot(ctx)
	if err == nil && automine {
		err = a.Do(ctx, "evm_setAutomine", false)
	}
	return func(ctx context.Context) error {
		err := errors.Join(restore(ctx), a.Do(ctx, "anvil_stopImpersonatingAccount", Trader))
		if automine {
			err = errors.Join(err, a.Do(ctx, "evm_setAutomine", true))
		}
		return err
	}, err
}

// Snapshot returns a function that puts the chain back as it is now, once.
func (a *Anvil) Snapshot(ctx context.Context) (restore func(context.Context) error, err error) {
	id, err := node.Call[string](ctx, a.Client, "evm_snapshot")
	return func(ctx context.Context) error {
		restored, err := node.Call[bool](ctx, a.Client, "evm_revert", id)
		if err == nil && !restored {
			return errors.New("the node has lost a snapshot; is another program using it?")
		}
		return err
	}, err
}

// Fork drops the chain, and continues another node's from the end of a block.
// Given in a request, the URL stays out of the list of processes.
func (a *Anvil) Fork(ctx context.Context, origin node.Endpoint, block uint64) error {
	type forking struct {
		URL   string `json:"jsonRpcUrl"`
		Block uint64 `json:"blockNumber"`
	}
	a.Hide(origin)
	return a.Do(ctx, "anvil_reset", struct {
		Forking forking `json:"forking"`
	}{forking{origin.URL(), block}})
}

// ErrReverted is wrapped by the error for a transaction that a contract rejected.
var ErrReverted = errors.New("reverted")

// Send calls a contract as the Trader, and mines the transaction. Anvil's automatic
// mining must be off: now and then it loses a transaction that follows a restored snapshot.
func (a *Anvil) Send(ctx context.Context, to common.Address, signature string, arguments ...node.Word) (*node.Receipt, error) {
	return a.transact(ctx, signature, Trader, &to, node.Calldata(signature, arguments...))
}

func (a *Anvil) deploy(ctx context.Context, name string, code []byte, arguments ...node.Word) (common.Address, error) {
	receipt, err := a.transact(ctx, "deploying "+name, Trader, nil, node.AppendWords(code[:len(code):len(code)], arguments...))
	if err != nil {
		return common.Address{}, err
	}
	return *receipt.Contract, nil
}

func (a *Anvil) transact(ctx context.Context, what string, from common.Address, to *common.Address, data []byte) (*node.Receipt, error) {
	// A stated limit saves an estimate, which would run the transaction many times over.
	const gasLimit = 10_000_000
	hash, err := node.Call[common.Hash](ctx, a.Client, "eth_sendTransaction", struct {
		From common.Address  `json:"from"`
		To   *common.Address `json:"to,omitempty"`
		Gas  hexutil.Uint64  `json:"gas"`
		Data hexutil.Bytes   `json:"data"`
	}{from, to, gasLimit, data})
	if err == nil {
		err = a.Do(ctx, "evm_mine")
	}
	var receipt *node.Receipt
	if err == nil {
		receipt, err = node.Call[*node.Receipt](ctx, a.Client, "eth_getTransactionReceipt", hash)
	}
	switch {
	case err != nil:
	case receipt == nil:
		err = errors.New("the node did not mine the transaction")
	case receipt.Status == 0:
		err = ErrReverted
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	return receipt, nil
}
