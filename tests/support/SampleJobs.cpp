#include "support/SampleJobs.h"

namespace jobsmith::test {

QByteArray role(const QByteArray &name, const QByteArrayList &commands, const QByteArray &extra,
                int instances)
{
    QByteArray text = "  " + name + ":\n    instances: " + QByteArray::number(instances)
                      + "\n    dockerImage: image\n"
                        "    resourcePerInstance: {cpu: 1, memoryMB: 512, gpu: 0}\n"
                        "    commands:\n";
    for (QByteArray command : commands)
        text += "      - " + command.replace('\n', "\n        ") + '\n';
    for (const QByteArray &line : extra.split('\n')) {
        if (!line.isEmpty())
            text += "    " + line + '\n';
    }
    return text;
}

QByteArray job(const QByteArray &roles, const QByteArray &extra)
{
    return "protocolVersion: 2\nname: sample\ntype: job\nprerequisites:\n"
           "  - {name: image, type: dockerimage, uri: ubuntu}\ntaskRoles:\n"
           + roles + extra;
}

QByteArray jobRunning(const QByteArray &command, const QByteArray &extra)
{
    return job(role("main", {command}), extra);
}

QByteArray sizedJob(int instances, int gpu, int cpu, int memoryMB, const QByteArray &extra)
{
    const QByteArray resources = "cpu: " + QByteArray::number(cpu)
                                 + ", memoryMB: " + QByteArray::number(memoryMB)
                                 + ", gpu: " + QByteArray::number(gpu);
    return job(role("main", {"echo hi"}, {}, instances)
                   .replace("cpu: 1, memoryMB: 512, gpu: 0", resources),
               extra);
}

QByteArray largeJob(int roleCount)
{
    const QByteArray pattern = R"(  worker@:
    # Shard @ of the training set, on nodes with fast local disks.
    instances: 2
    dockerImage: image
    completion:
      minFailedInstances: 1
      minSucceededInstances: 2
    resourcePerInstance:
      cpu: 4
      memoryMB: 16384 # measured peak, plus a fifth
      gpu: 1
      ports:
        grpc: 1
    commands:
      - pip install --no-cache-dir --requirement requirements-training.txt
      - export SHARD=@ MASTER=$PAI_HOST_IP_worker0_0:$PAI_PORT_LIST_worker0_0_grpc
      - 'echo "shard $SHARD: connecting to $MASTER"'
      - python train.py --shard $SHARD --rate <% $parameters.rate %> --epochs <% $parameters.epochs %>
      - python evaluate.py --checkpoint /mnt/output/shard-@/last.ckpt --report

)";
    QByteArray roles;
    for (int i = 0; i < roleCount; ++i)
        roles += QByteArray(pattern).replace('@', QByteArray::number(i));
    return job(roles, "parameters:\n  rate: 0.01\n  epochs: 10\n");
}

} // namespace jobsmith::test
