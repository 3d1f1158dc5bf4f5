<record>
  <field name="stage_id" references="stage" required="true"/>
  <field name="position" type="integer" required="true"/>
  <field name="name" required="true"/>
  <unique fields="stage_id name"/>
</record>
