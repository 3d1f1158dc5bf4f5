<record>
  <field name="title" length="60" required="true" unique="true"/>
  <field name="body" type="text"/>
  <field name="price" type="decimal" length="8"/>
  <field name="due" type="date"/>
  <field name="done" type="boolean" required="true" default="false"/>
  <field name="parent" references="note"/>
  <field name="owner" references="platen_accounts"/>
  <field name="created" type="timestamp"/>
</record>
