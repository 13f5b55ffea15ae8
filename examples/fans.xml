<?xml version="1.0"?>
<opsa-mef>
  <define-fault-tree name="fans">
    <define-gate name="no-airflow">
      <and>
        <basic-event name="left"/>
        <basic-event name="right"/>
      </and>
    </define-gate>
    <!-- A fan fails with probability 0.1, and a tenth of its failures take the other fan too. -->
    <define-CCF-group name="both-fans" model="beta-factor">
      <members>
        <basic-event name="left"/>
        <basic-event name="right"/>
      </members>
      <distribution><float value="0.1"/></distribution>
      <factor level="2"><float value="0.1"/></factor>
    </define-CCF-group>
  </define-fault-tree>
</opsa-mef>
