<!-- A survey or a scored test. -->
<record>
  <field name="owner" references="platen_accounts" required="true" on-delete="cascade"/>
  <field name="title" required="true"/>
  <field name="kind" length="10" required="true"/>
  <field name="accepting" type="boolean" required="true" default="true"/>
  <field name="created" type="timestamp" required="true"/>
</record>
