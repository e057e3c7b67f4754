//go:build integration

package slurm_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// configuration is a cluster of one node with two cores. Its daemons listen only
// at the address of the host's name, and its scheduler does not wait to gather jobs.
const configuration = `ClusterName=bardo
SlurmctldHost={host}({address})
SlurmctldPort={controllerPort}
SlurmdPort={nodePort}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={dir}/munge.socket
StateSaveLocation={dir}/state
SlurmdSpoolDir={dir}/spool
SlurmctldPidFile={dir}/slurmctld.pid
SlurmdPidFile={dir}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=2
PartitionName=main Nodes=node Default=YES
`

// startCluster runs a Slurm of the test's own, and points SLURM_CONF at it.
// Without the means for one the test is skipped, or fails in CI.
func startCluster(t *testing.T) {
	unable := t.Skipf
	if os.Getenv("CI") != "" {
		unable = t.Fatalf
	}
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		if _, err := exec.LookPath(program); err != nil {
			unable("this test needs Debian's slurmctld, slurmd, slurm-client and munge: %v", err)
		}
	}
	host, err := os.Hostname()
	require.NoError(t, err)
	address, err := net.ResolveIPAddr("ip4", host)
	if err != nil || !address.IP.IsLoopback() {
		unable("Slurm would listen at the address of %s, which /etc/hosts must make a loopback one", host)
	}
	me, err := user.Current()
	require.NoError(t, err)

	// A socket's path must be short, and the folder of a test is named for the test.
	dir, err := os.MkdirTemp("", "slurm") //nolint:usetesting // See above.
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.Chmod(dir, 0o755))
	in := func(name string) string { return filepath.Join(dir, name) }
	ports := freePorts(t, address.IP, 2)
	text := strings.NewReplacer("{host}", strings.Split(host, ".")[0], "{address}", address.String(), "{user}", me.Username, "{dir}", dir,
		"{controllerPort}", ports[0], "{nodePort}", ports[1]).Replace(configuration)
	require.NoError(t, os.WriteFile(in("slurm.conf"), []byte(text), 0o644))
	require.NoError(t, os.WriteFile(in("munge.key"), []byte(rand.Text()+rand.Text()), 0o600))
	t.Setenv("SLURM_CONF", in("slurm.conf"))

	startDaemon(t, dir, "munged", "--foreground", "--key-file="+in("munge.key"), "--socket="+in("munge.socket"),
		"--pid-file="+in("munged.pid"), "--seed-file="+in("munged.seed"))
	eventually(t, "munged listens", func() bool {
		_, err := os.Stat(in("munged.pid"))
		return err == nil
	})
	startDaemon(t, dir, "slurmctld", "-D")
	startDaemon(t, dir, "slurmd", "-D", "-N", "node")
	eventually(t, "the node is idle", func() bool {
		state, _ := exec.Command("sinfo", "--noheader", "--format=%T").Output()
		return string(state) == "idle\n"
	})
	t.Cleanup(func() {
		call(t, "scancel", "--partition=main")
		awaitEmptyQueue(t)
	})
}

func freePorts(t *testing.T, address net.IP, count int) (ports []string) {
	for range count {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: address})
		require.NoError(t, err)
		defer func() { require.NoError(t, listener.Close()) }()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// startDaemon keeps a program in the foreground until the test ends, and shows its log if that fails.
func startDaemon(t *testing.T, dir, program string, arguments ...string) {
	log, err := os.Create(filepath.Join(dir, program+".log"))
	require.NoError(t, err)
	daemon := exec.Command(program, arguments...)
	daemon.Dir, daemon.Stdout, daemon.Stderr = dir, log, log
	require.NoError(t, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM)
		defer time.AfterFunc(10*time.Second, func() { _ = daemon.Process.Kill() }).Stop()
		_, _ = daemon.Wait(), log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("%s:\n%s", program, text)
		}
	})
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, 2*time.Minute, 100*time.Millisecond, "waiting until "+what)
}

func awaitEmptyQueue(t *testing.T) {
	eventually(t, "the queue is empty", func() bool {
		jobs, err := exec.Command("squeue", "--noheader").Output()
		return err == nil && len(jobs) == 0
	})
}

// call runs a program, which must succeed, and returns its standard output.
func call(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	stdout, stderr, status := try(t, program, arguments...)
	require.Zero(t, status, "%s %q: %s", program, arguments, stderr)
	return stdout
}

func try(t *testing.T, program string, arguments ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.Command(program, arguments...)
	command.Stdout, command.Stderr = &out, &errs
	require.NoError(t, command.Start())
	defer time.AfterFunc(2*time.Minute, func() { _ = command.Process.Kill() }).Stop()
	_ = command.Wait()
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}
