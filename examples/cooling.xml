<?xml version="1.0"?>
<opsa-mef>
  <define-fault-tree name="cooling">
    <define-gate name="overheating">
      <or>
        <gate name="no-flow"/>
        <basic-event name="tank-leak"/>
      </or>
    </define-gate>
    <define-gate name="no-flow">
      <label>Either of two pumps is enough. The second has a battery.</label>
      <and>
        <or>
          <basic-event name="pump-a"/>
          <basic-event name="power-cut"/>
        </or>
        <or>
          <basic-event name="pump-b"/>
          <and>
            <basic-event name="power-cut"/>
            <basic-event name="flat-battery"/>
          </and>
        </or>
      </and>
    </define-gate>
  </define-fault-tree>
  <model-data>
    <define-parameter name="pump-failure-rate" unit="hours-1"><float value="2e-6"/></define-parameter>
    <define-basic-event name="pump-a">
      <exponential><parameter name="pump-failure-rate"/><system-mission-time/></exponential>
    </define-basic-event>
    <define-basic-event name="pump-b">
      <exponential><parameter name="pump-failure-rate"/><system-mission-time/></exponential>
    </define-basic-event>
    <define-basic-event name="power-cut"><float value="0.05"/></define-basic-event>
    <define-basic-event name="flat-battery"><float value="0.1"/></define-basic-event>
    <define-basic-event name="tank-leak"><float value="1e-4"/></define-basic-event>
  </model-data>
</opsa-mef>
