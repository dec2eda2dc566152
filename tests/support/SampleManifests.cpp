#include "support/SampleManifests.h"

#include <QList>

namespace jobsmith::test {
namespace {

QByteArray indented(const QByteArray &lines, int depth)
{
    QByteArray text;
    for (const QByteArray &line : lines.split('\n'))
        text += line.isEmpty() ? QByteArray() : QByteArray(depth, ' ') + line + '\n';
    return text;
}

QByteArray podTemplate(const QByteArray &script, const QByteArray &container, const QByteArray &pod)
{
    return "template:\n  spec:\n    restartPolicy: Never\n    terminationGracePeriodSeconds: 1\n"
           + indented(pod, 4)
           + "    containers:\n      - name: main\n        image: localhost/test-shell:1\n"
             "        command:\n          - bash\n          - -c\n          - |\n"
           + indented(script, 12) + indented(container, 8);
}

} // namespace

QByteArray volcanoTask(const QByteArray &name, int replicas, const QByteArray &script,
                       const QByteArray &container, const QByteArray &extra)
{
    return "    - name: " + name + "\n      replicas: " + QByteArray::number(replicas) + '\n'
           + indented(extra, 6) + indented(podTemplate(script, container, {}), 6);
}

QByteArray volcanoJob(const QByteArray &tasks, const QByteArray &extra)
{
    const QByteArray policies = extra.contains("policies:")
                                    ? ""
                                    : "policies:\n  - event: PodFailed\n    action: TerminateJob";
    return "apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\nmetadata:\n  name: sample\nspec:\n"
           + indented(extra, 2) + indented(policies, 2) + "  tasks:\n" + tasks;
}

QByteArray batchJob(const QByteArray &name, const QByteArray &script, const QByteArray &container,
                    const QByteArray &pod)
{
    return "apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: " + name
           + "\nspec:\n  backoffLimit: 0\n" + indented(podTemplate(script, container, pod), 2);
}

QByteArray parameterServerJob(const QByteArray &name, const QByteArray &lastCommand)
{
    return "protocolVersion: 2\nname: " + name
           + "\ntype: job\nsecrets:\n  token: " + parameterServerSecret + R"yaml(
prerequisites:
  - {type: dockerimage, name: shell, uri: "localhost/test-shell:1"}
taskRoles:
  PS_1:
    instances: 1
    dockerImage: shell
    resourcePerInstance: {gpu: 0, cpu: 0, memoryMB: 64, ports: {grpc: 1}}
    extraContainerOptions: {shmMB: 32}
    commands:
      - echo "serving as $PAI_CURRENT_TASK_ROLE_NAME"
      - while :; do echo weights | nc -l -p "$PAI_PORT_LIST_PS_1_0_grpc"; done
  worker:
    instances: 2
    dockerImage: shell
    resourcePerInstance: {gpu: 0, cpu: 0, memoryMB: 64}
    extraContainerOptions: {shmMB: 32}
    commands:
      - until word=$(nc "$PAI_HOST_IP_PS_1_0" "$PAI_PORT_LIST_PS_1_0_grpc" </dev/null) && [ -n "$word" ]; do sleep 0.2; done 2>/dev/null
      - echo "worker $PAI_CURRENT_TASK_ROLE_CURRENT_TASK_INDEX got $word, shm $(df -m /dev/shm | awk 'NR > 1 {print $2}')"
      - |
        read -r token <<'END'
        <% $secrets.token %>
        END
      - echo "token $token of ${#token}"
      - )yaml"
           + lastCommand + '\n';
}

} // namespace jobsmith::test
